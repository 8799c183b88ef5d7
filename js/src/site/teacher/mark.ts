/** Marking: what the class handed in goes to Python in this browser, and nowhere else. */
import { html, nothing } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { say } from "../language";
import { Refused } from "../python";
import { action, area, outcome, select, tie } from "./fields";
import { linksCard } from "./links";
import type { Teacher } from "./state";

export const LINKED = "linked";
const ANY_GAMES = "games";
const MOST_MB = 50;

export function marking(teacher: Teacher) {
  const { draft, linked, markable, files, rosterFile, report } = teacher;
  const works: Array<[string, string]> = [
    linked ? [LINKED, linked.title] : ["", say("pages.choose")],
    ...markable.map(({ title }, at): [string, string] => [String(at), title]),
    [ANY_GAMES, say("pages.any_games")],
  ];
  const isLinked = linked && draft.marked === LINKED;
  const handedIn = (chosen: File[]) => {
    const isNew = (file: File) =>
      !files.some((old) => old.name === file.name && old.lastModified === file.lastModified);
    teacher.files = [...files, ...chosen.filter(isNew)];
  };
  const roster = ([file]: File[]) => {
    teacher.rosterFile = file ?? null;
  };
  return html`<form @submit=${(event: Event) => mark(teacher, event)}>
      ${outcome(teacher, "link")}
      ${select(say("pages.which_work"), tie(teacher, draft, "marked"), works)}
      ${
        isLinked
          ? html`<details><summary>${say("pages.links_again")}</summary>${linksCard(teacher, linked)}</details>`
          : html`<p class="dim">${say("pages.open_marking_link")}</p>`
      }
      <div class="pair">
        <div>
          ${area(say("pages.lines"), tie(teacher, draft, "lines"), { example: say("pages.lines_example"), rows: 5 })}
          ${dropBox(teacher, "files", handedIn)}
          ${files.map((file) => chip(teacher, file))}
        </div>
        <div>
          ${rosterFile ? html`<p class="field">${say("pages.roster")}</p>${chip(teacher, rosterFile)}` : area(say("pages.roster"), tie(teacher, draft, "roster"), { example: say("pages.roster_example"), rows: 5 })}
          ${rosterFile ? nothing : dropBox(teacher, "roster_file", roster)}
        </div>
      </div>
      <div class="row">${action(teacher, "mark")}<span class="dim">${say("pages.private")}</span></div>
      ${outcome(teacher, "mark")}
    </form>
    ${report === null ? nothing : results(teacher, report)}`;
}

function results(teacher: Teacher, report: string) {
  const button = (name: string, look?: string) =>
    action(teacher, name, () => download(teacher, name), look);
  return html`<section class="results">
    <h2>${say("pages.results")}</h2>
    <div class="row">${button("gradebook")}${button("feedback", "")}</div>
    ${outcome(teacher, "gradebook", "feedback")}
    <div class="report" tabindex="0" role="group" aria-label=${say("pages.results")}>${unsafeHTML(report)}</div>
  </section>`;
}

function dropBox(teacher: Teacher, name: string, take: (files: File[]) => void) {
  const use = (files?: FileList | null) => {
    take([...(files ?? [])]);
    teacher.edited();
  };
  const chosen = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    use(input.files);
    input.value = ""; // so that the same file can be chosen again
  };
  return html`<label class="drop" @drop=${(event: DragEvent) => use(event.dataTransfer?.files)}>
    <input type="file" name=${name} ?multiple=${name === "files"} @change=${chosen} />
    <b>${say("pages.drop")}</b><small>${say(`pages.${name}_about`)}</small>
  </label>`;
}

function chip(teacher: Teacher, file: File) {
  const remove = () => {
    teacher.files = teacher.files.filter((other) => other !== file);
    if (teacher.rosterFile === file) teacher.rosterFile = null;
    teacher.edited();
  };
  const label = say("pages.remove_file", { name: file.name });
  return html`<p class="chip"><bdi>${file.name}</bdi>
    <button type="button" class="quiet" aria-label=${label} title=${label} @click=${remove}>✕</button></p>`;
}

function given({ draft: { marked, lines, roster }, files, rosterFile }: Teacher) {
  return [marked, lines, roster, files, rosterFile] as const;
}

async function mark(teacher: Teacher, event: Event): Promise<void> {
  event.preventDefault();
  await teacher.work("mark", async () => {
    const before = given(teacher);
    const [marked, lines, roster, files, rosterFile] = before;
    teacher.report = null;
    const bytes = files.reduce((sum, { size }) => sum + size, rosterFile?.size ?? 0);
    if (bytes > MOST_MB * 1e6) throw new Refused(say("pages.too_large", { most: MOST_MB }));
    const report = await teacher.python.call<string>("mark", {
      task:
        marked === LINKED
          ? location.hash.slice(1)
          : (teacher.markable[Number(marked)]?.task ?? { kind: "game" }),
      lines,
      files: await Promise.all(files.map(sent)),
      roster: rosterFile ? await sent(rosterFile) : roster,
    });
    if (given(teacher).every((now, at) => now === before[at])) teacher.report = report;
  });
  document.querySelector(".results")?.scrollIntoView({ block: "start", behavior: "smooth" });
}

/** As its name and its bytes in base64. A folder, or a file changed since it was chosen, fails. */
function sent(file: File): Promise<[string, string]> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve([file.name, String(reader.result).split("base64,")[1] ?? ""]);
    reader.onerror = () => reject(new Refused(say("pages.unreadable", { name: file.name })));
    reader.readAsDataURL(file);
  });
}

function download(teacher: Teacher, method: string): Promise<void> {
  return teacher.work(method, async () => {
    const [name, base64] = await teacher.python.call<[string, string]>(method);
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  });
}
