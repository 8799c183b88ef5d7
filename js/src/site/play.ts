/** The page of the game, of a worksheet, or of the work in a teacher's link. */
import { html, nothing, render } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { type Mounted, mount } from "../page/mount";
import { absolute, type PlayConfig } from "./config";
import { noteUse } from "./desks";
import { entitle, homeLink, waiting } from "./frame";
import { language, say, speak } from "./language";
import { Python, Refused } from "./python";
import { Signed, type Snapshot } from "./signed";

/** A link's own words, shown until Python has read all of it. */
interface LinkPreview {
  kind?: string;
  title?: string;
  text?: string;
  language?: string;
}

export async function playPage(config: PlayConfig): Promise<void> {
  const link = location.hash.slice(1);
  const isGame = !link && !config.task;
  const signed = new Signed();
  const host = Object.assign(document.createElement("div"), { className: "host" });
  let linked: LinkPreview = isGame ? { kind: "game" } : {};
  let title = config.preview?.title ?? "";
  let problem = "";
  let seen: Snapshot | undefined;
  let page: Mounted | undefined;

  const draw = () => {
    const isTable = seen ? seen.kind === "table" : ["game", "deals"].includes(linked.kind ?? "");
    document.body.className = isTable && !problem ? "felt table-page" : "sheet-page";
    entitle(title);
    const shown = problem
      ? html`<div class="preview"><p class="problem" role="alert">${problem}</p></div>`
      : seen
        ? nothing
        : preview(config, linked, title, python);
    render(
      html`<nav class="bar">${homeLink()}${isTable && seen && title ? html`<h1>${title}</h1>` : nothing}</nav>
        <main>${shown}${host}</main>
        ${seen ? html`<div class="toast">${waiting(python)}</div>` : nothing}`,
      document.body,
    );
  };

  speak(config.language);
  noteUse();
  const python = new Python(config.python, draw);
  draw();

  if (link && !config.task) {
    linked = await previewOf(link);
    title = linked.title ?? "";
    speak(linked.language);
    draw();
  }
  try {
    const widget = (await import(absolute(config.files.widget))).default;
    const send = (batch: unknown) => python.call("receive", { batch }).catch(fail);
    python.onMessage = (kind, data) => {
      if (kind === "reply") return page?.reply(data);
      seen = data as Snapshot;
      page ??= mount(widget, host, send, { resume: isGame || signed.resumes(seen) });
      if (seen.kind === "table") speak(seen.settings.language);
      draw();
      page.show(seen);
      signed.follow(seen, title);
    };
    const task = config.task ?? (link || { kind: "game" });
    title = await python.call("open", { task, language: language() });
    draw();
    if (isGame) host.querySelector<HTMLElement>(".st")?.focus({ preventScroll: true });
  } catch (error) {
    fail(error);
  }

  function fail(error: unknown): void {
    if (error instanceof Refused) problem = error.message;
    else python.fail(String(error));
    draw();
  }
}

function preview(config: PlayConfig, { kind, text }: LinkPreview, title: string, python: Python) {
  const rules = ["aim", "turn", "build"].map((name) => html`<p>${say(`help.${name}`)}</p>`);
  return html`<div class="preview">
    <h1>${title || say("pages.name")}</h1>
    ${waiting(python.state === "ready" ? { state: "loading", loaded: 1, cause: "" } : python)}
    ${config.preview ? unsafeHTML(config.preview.html) : nothing}
    ${text ? html`<p class="typed">${text}</p>` : nothing}
    ${kind === "game" || kind === "deals" ? rules : nothing}
  </div>`;
}

/** `_hosts/pages/tasks.py` defines the format, and says what is wrong with a bad link. */
async function previewOf(link: string): Promise<LinkPreview> {
  try {
    const base64 = link.slice(2, 20_000).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    const task = await new Response(
      packed.stream().pipeThrough(new DecompressionStream("deflate")),
    ).json();
    const isShort = ([, value]: [string, unknown]) =>
      typeof value === "string" && value.length <= 5000;
    return Object.fromEntries(Object.entries(task).filter(isShort));
  } catch {
    return {};
  }
}
