/** The foot of a worksheet: how far each question has got, and Hand in. */
import { html, nothing } from "lit-html";
import { handedLine, handInButton, isJustHandedIn } from "../panels/hand-in";
import type { Context } from "./context";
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
  const goTo = (part: string) => {
    const block = root.querySelector<HTMLElement>(`[data-part="${part}"]`);
    block?.scrollIntoView({ block: "center" });
    (block?.querySelector<HTMLElement>("input, textarea") ?? block)?.focus({ preventScroll: true });
  };
  return html`<div class="st-steps">${questionsOf(state).map(({ number, part, ...block }) => {
    const mark = block.mark === "unread" ? null : block.mark;
    const label = words.say(`sheet.step_${mark ?? "open"}`, { number });
    return html`<button type="button" data-name="step" data-mark=${mark ?? nothing} title=${label}
      aria-label=${label} @click=${() => goTo(part)}>${number}${mark && html`<small>${SIGNS[mark]}</small>`}</button>`;
  })}</div>`;
}

function handIn(context: Context) {
  const { state, link, words } = context;
  const isHandedIn = isJustHandedIn(context);
  const otherwise = state.line ? "sheet.same" : "sheet.empty";
  const status = link.work.isDue(state) ? "assignment.due" : otherwise;
  return html`<div class="st-hand-row">
      ${handInButton(context, "hand_in", true)}
      ${isHandedIn ? nothing : html`<span data-name="due">${words.say(status)}</span>`}
    </div>
    <div role="status">${isHandedIn ? notice(context) : nothing}</div>`;
}

function notice(context: Context) {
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
  return html`<div class="st-handed" ?data-partly=${typed.length + missing.length}>
    ${handedLine(context, [list("sheet.unsent", typed), list("sheet.missing", missing)])}
  </div>`;
}
