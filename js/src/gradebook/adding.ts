/** The third tab: what the class handed in, and the class's list. */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { button, type Context } from "./context";
import { read } from "./files";
import type { Add, File as Sent } from "./protocol";

const MOST_MB = 50;
const MOST_MB_IN_A_NOTEBOOK = 6; // Jupyter closes its connection on a message of 10 MB.

export function adding(context: Context) {
  const { contents, words } = context;
  const count = contents.students.filter(({ isListed }) => isListed).length;
  const joined = contents.joined.map(
    ([student, spelling, name]) =>
      html`<p class="st-book-bar st-book-dim">${words.say("screen.joined", { spelling, name })}
        ${button(context, "take_back", { type: "identify", student, whose: "" })}</p>`,
  );
  return html`<div class="st-book-adding">
    <div>${form(context, "collect", words.say("screen.collect_about"))}</div>
    <div>${form(context, "roster", words.say(count ? "screen.roster_has" : "screen.roster_about", { count }))}${joined}</div>
  </div>`;
}

function form(context: Context, what: Add["type"], about: string) {
  const { local, link, words } = context;
  const send = (text: string, files: Sent[]) => {
    const { roster } = local.pasted;
    if (what === "collect" && roster.trim()) link.send({ type: "roster", text: roster, files: [] });
    link.send({ type: what, text, files });
    context.change({ adding: { what, seq: link.sent } });
  };
  const refuse = (key: string, params: Record<string, string | number>) => {
    link.told = { refusal: { key, params }, seq: 0 };
    context.change({});
  };
  const take = async (list?: FileList | null) => {
    const files = [...(list ?? [])].slice(0, what === "roster" ? 1 : undefined);
    const most = link.onPage ? MOST_MB : MOST_MB_IN_A_NOTEBOOK;
    if (files.reduce((bytes, { size }) => bytes + size, 0) > most * 1e6) {
      return refuse("screen.too_large", { most });
    }
    const sent = await Promise.all(files.map(read));
    const unread = files[sent.indexOf(null)];
    if (unread) refuse("screen.unreadable", { name: unread.name });
    else if (files.length) send(what === "collect" ? local.pasted.collect : "", sent as Sent[]);
  };
  const chosen = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    take(input.files);
    input.value = ""; // so that the same file can be chosen again
  };
  // JupyterLab would take the file for itself.
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") take(event.dataTransfer.files);
  };
  const note = ({ target }: Event) => {
    local.pasted[what] = (target as HTMLTextAreaElement).value;
  };
  const submit = (event: Event) => {
    event.preventDefault();
    send(local.pasted[what], []);
  };
  return html`<form data-name=${what} @submit=${submit} @dragover=${onDrag} @drop=${onDrag}>
    <h3>${words.say(`screen.${what}_title`)}</h3>
    <p class="st-book-dim">${about}</p>
    <textarea name=${what} rows="7" dir="auto" spellcheck="false" aria-label=${words.say(`screen.${what}_title`)}
      placeholder=${words.say(`screen.${what}_example`)} .value=${live(local.pasted[what])} @input=${note}></textarea>
    <button class="st-button" data-primary=${what === "collect" ? "" : nothing}>${words.say(`screen.${what}`)}</button>
    <label class="st-book-drop"><input type="file" ?multiple=${what === "collect"} @change=${chosen} />
      <b>${words.say("screen.drop_file")}</b><small>${words.say(`screen.${what}_files`)}</small></label>
  </form>`;
}
