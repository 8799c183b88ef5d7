/** Whose work it is: the name, asked once, and the way to correct it or to make room for another. */
import { html, nothing } from "lit-html";
import { button } from "../button";
import type { StoredWork } from "../keeping/work";
import type { AnyWorkLink } from "../link/work-link";
import type { Words } from "../text";

export interface StudentLocal {
  /** Whether the name is being changed. A number is the action that asked Python to correct it. */
  renaming: "no" | "yes" | "which" | number;
  /** The line that was just asked for, and whether it reached the clipboard. */
  handedIn: { line: string; done: boolean } | null;
}

/** What a table and a worksheet both give. */
export interface StudentContext {
  readonly root: HTMLElement;
  readonly link: AnyWorkLink;
  readonly words: Words;
  readonly local: StudentLocal;
  change(local: Partial<StudentLocal>): void;
  announce?(text: string): void;
}

/** `continuing` words the offer to go on with the work that this browser last had. */
export function signing(context: StudentContext, continuing: (latest: StoredWork) => string) {
  const { link, words } = context;
  const latest = link.workState && link.work.latest(link.workState);
  const begin = html`<button class="st-button" data-name="begin" data-primary>${words.say("button.begin")}</button>`;
  return html`${nameEntry(words, "", (name) => link.sign(name), begin)}
    ${latest ? button("continue", continuing(latest), () => link.sign(latest.name)) : nothing}`;
}

export function studentButton(context: StudentContext, name: string) {
  const label = context.words.say("assignment.change", { name });
  const isOpen = isRenaming(context);
  return html`<button type="button" class="st-button st-student" data-name="student" title=${label}
    aria-label=${label} aria-expanded=${isOpen}
    @click=${() => context.change({ renaming: isOpen ? "no" : "yes" })}><bdi>${name}</bdi></button>`;
}

/** Enter alone does neither, since only the student knows whether the work is theirs. */
export function correction(context: StudentContext, name: string) {
  if (!isRenaming(context)) return nothing;
  const { link, local, root, words } = context;
  const typed = () => root.querySelector<HTMLInputElement>("[name=student]")?.value.trim() ?? "";
  const rename = () => {
    link.correctName(typed());
    context.change({ renaming: link.sent });
  };
  const afresh = () => {
    if (typed() && typed() !== name) link.sign(typed());
    else link.send({ type: "leave" });
    context.change({ renaming: "no", handedIn: null });
  };
  const ask = (typed: string) => context.change({ renaming: typed === name ? "no" : "which" });
  const buttons = [
    button("afresh", words.say("button.afresh"), afresh),
    button("rename", words.say("button.rename"), rename),
  ];
  const asks =
    link.refusal?.seq === local.renaming
      ? words.sentence(link.refusal.says)
      : local.renaming === "which" && words.say("assignment.which", { name });
  return html`<div class="st-correction st-paper">
    ${nameEntry(words, name, ask, buttons)}
    <p role="status" ?data-asks=${asks}>${asks || words.say("assignment.kept")}</p>
  </div>`;
}

/** A correction stays open until Python has taken it. */
function isRenaming({ local: { renaming }, link }: StudentContext): boolean {
  if (typeof renaming === "string") return renaming !== "no";
  const isOnItsWay = link.pending > 0 && link.sent === renaming && link.kernel !== "gone";
  return isOnItsWay || link.refusal?.seq === renaming;
}

function nameEntry(words: Words, name: string, use: (name: string) => void, buttons: unknown) {
  const label = words.say("assignment.ask");
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    use((event.target as HTMLFormElement).querySelector("input")?.value ?? "");
  };
  return html`<form class="st-entry" @submit=${submit}>
    <input type="text" name="student" aria-label=${label} placeholder=${label} .value=${name}
      autocomplete="off" autocapitalize="words" spellcheck="false" dir="auto" />
    ${buttons}
  </form>`;
}
