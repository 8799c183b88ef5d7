/** The foot of a worksheet: how far each question has got, and Hand in. */
import { html, nothing } from "lit-html";
import { download } from "../panels/hand-in";
import { lineField, toClipboard } from "../panels/record";
import { button, type Context } from "./context";
import { progress, questionsOf } from "./progress";
import { SIGNS, unsent } from "./question";

export function progressBar({ state, words }: Context) {
  const { done, total } = progress(state);
  if (!total) return nothing;
  return html`<p class="st-progress">
    <span class="st-progress-bar" aria-hidden="true"><i style="width: ${(100 * done) / total}%"></i></span>
    ${words.say("sheet.progress", { done, total })}
  </p>`;
}

export function ending(context: Context) {
  const { state } = context;
  if (!state.asksName && !progress(state).total) return nothing;
  return html`<div class="st-sheet-end st-paper">
    ${progressBar(context)} ${steps(context)} ${state.asksName ? handIn(context) : nothing}
  </div>`;
}

function steps(context: Context) {
  const { state, words, root } = context;
  const goTo = (part: number) => {
    const block = root.querySelector<HTMLElement>(`[data-part="${part}"]`);
    block?.scrollIntoView({ block: "center" });
    (block?.querySelector("input") ?? block)?.focus({ preventScroll: true });
  };
  return html`<div class="st-steps">${questionsOf(state).map(({ number, part, ...block }) => {
    const mark = block.mark === "unread" ? null : block.mark;
    const label = words.say(`sheet.step_${mark ?? "open"}`, { number });
    return html`<button type="button" data-name="step" data-mark=${mark ?? nothing} title=${label}
      aria-label=${label} @click=${() => goTo(part)}>${number}${mark && html`<small>${SIGNS[mark]}</small>`}</button>`;
  })}</div>`;
}

/** The line is in the snapshot, so this needs no kernel. */
function handIn(context: Context) {
  const { state, link, words, local, root } = context;
  const { line } = state;
  const press = async () => {
    if (!line) return;
    link.store.noteHandedIn(state);
    const done = await toClipboard(line);
    context.change({ handedIn: { line, done } });
    root.querySelector(".st-handed")?.scrollIntoView({ block: "nearest" });
    if (!done) root.querySelector<HTMLElement>(".st-record")?.focus();
  };
  const enabled = Boolean(line) && !(link.pending && link.kernel !== "gone");
  const handed = local.handedIn?.line === line ? local.handedIn : null;
  const status = link.store.isDue(state) ? "assignment.due" : line ? "sheet.same" : "sheet.empty";
  return html`<div class="st-hand-row">
      ${button("hand_in", words.say("button.hand_in"), press, { primary: true, enabled })}
      ${handed ? nothing : html`<span data-name="due">${words.say(status)}</span>`}
    </div>
    <div role="status">${handed ? notice(context, handed.line, handed.done) : nothing}</div>`;
}

function notice(context: Context, line: string, isCopied: boolean) {
  const { state, words } = context;
  const questions = questionsOf(state);
  const typed = questions.filter(
    (block) => block.mark === "unread" || unsent(context, block, block.part),
  );
  const missing = questions.filter((block) => !block.isAnswered && !typed.includes(block));
  const list = (key: string, blocks: typeof questions) =>
    blocks.length
      ? html`<p>${words.say(key, { numbers: blocks.map(({ number }) => words.say("sheet.numbered", { number })) })}</p>`
      : nothing;
  const save = () => download(`${state.name}.txt`, `${line}\n`);
  return html`<div class="st-handed" ?data-partly=${typed.length + missing.length}>
    <p><b>${words.say(isCopied ? "assignment.copied" : "assignment.copy_by_hand")}</b></p>
    ${list("sheet.unsent", typed)} ${list("sheet.missing", missing)}
    <div class="st-entry">
      ${lineField(line, words.say("assignment.line"))}
      ${button("save_file", words.say("button.save_file"), save)}
    </div>
  </div>`;
}
