/** Giving the student their line. It is in the snapshot, so this needs no kernel. */
import { html, nothing } from "lit-html";
import { button } from "../button";
import { lineField, toClipboard } from "./record";
import type { StudentContext } from "./student";

export function handInButton(context: StudentContext, name: string, primary = false) {
  const { link, root, words } = context;
  const press = async () => {
    const { workState } = link;
    if (!workState?.line) return;
    link.work.noteHandedIn(workState);
    const done = await toClipboard(workState.line);
    context.change({ handedIn: { line: workState.line, done } });
    context.announce?.(words.say(done ? "assignment.copied" : "assignment.copy_by_hand"));
    const notice = root.querySelector(".st-hand-in, .st-handed");
    notice?.scrollIntoView({ block: "nearest" });
    if (!done) notice?.querySelector("input")?.focus();
  };
  const enabled = Boolean(link.workState?.line) && !(link.pending && link.kernel !== "gone");
  return button(name, words.say("button.hand_in"), press, { primary, enabled });
}

/** It stops being so when more work outdates the line. */
export function isJustHandedIn({ link, local }: StudentContext): boolean {
  return local.handedIn !== null && local.handedIn.line === link.workState?.line;
}

/** What the notice holds. `remarks` say what the line lacks. */
export function handedLine(context: StudentContext, remarks: unknown, more: unknown = nothing) {
  const { link, local, words } = context;
  const { line = "", done = false } = local.handedIn ?? {};
  const save = () => {
    const href = `data:text/plain,${encodeURIComponent(`${line}\n`)}`;
    // The browser makes the name safe for its file system.
    const download = `${link.workState?.name}.txt`;
    Object.assign(document.createElement("a"), { href, download }).click();
  };
  return html`<p><b>${words.say(done ? "assignment.copied" : "assignment.copy_by_hand")}</b></p>
    ${remarks}
    <div class="st-entry">
      ${lineField(line, words.say("assignment.line"))}
      ${button("save_file", words.say("button.save_file"), save)} ${more}
    </div>`;
}
