/** Giving the student their line. It is in the snapshot, so this needs no kernel. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import { button } from "./controls";
import { lineField, toClipboard } from "./record";

export function handInButton(context: Context, name: string, options = {}) {
  const { link, words } = context;
  const handIn = async () => {
    const { assignment } = link.confirmed;
    if (!assignment?.line) return;
    const { line } = assignment;
    link.work.noteHandedIn(assignment);
    const done = await toClipboard(line);
    context.change({ handedIn: { line, done } });
    context.announce(words.say(done ? "assignment.copied" : "assignment.copy_by_hand"));
    if (!done) context.root.querySelector<HTMLElement>(".st-record")?.focus();
  };
  const enabled =
    Boolean(context.state.assignment?.line) && !(link.pending && link.kernel !== "gone");
  return button(context, name, handIn, { ...options, enabled, label: "hand_in" });
}

/** It goes away when a move outdates the line. */
export function handInNotice(context: Context) {
  const { words, local } = context;
  const { assignment } = context.state;
  if (!assignment?.line || local.handedIn?.line !== assignment.line) return nothing;
  const { line, name } = assignment;
  const deals = assignment.deals.length;
  const done = assignment.deals.filter(({ status }) => status !== "playing").length;
  return html`<div class="st-notice st-hand-in st-paper">
    <p><b>${words.say(local.handedIn.done ? "assignment.copied" : "assignment.copy_by_hand")}</b></p>
    ${done < deals ? html`<p>${words.say("assignment.so_far", { done, deals })}</p>` : nothing}
    <div class="st-entry">
      ${lineField(line, words.say("assignment.line"))}
      ${button(context, "save_file", () => download(`${name}.txt`, `${line}\n`))}
      ${button(context, "close", () => context.change({ handedIn: null }))}
    </div>
  </div>`;
}

export function download(name: string, text: string): void {
  const href = `data:text/plain,${encodeURIComponent(text)}`;
  // The browser makes the name safe for its file system.
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
