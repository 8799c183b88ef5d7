/** A question, with the class's answers covered, spread out or marked. */
import { html, nothing } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import type { Asked, Bar } from "../protocol";
import { type Context, footer, seated, step, turnout } from "./context";

export function asked(context: Context, shown: Asked) {
  const { state, words } = context;
  const isCovered = shown.step === "covered";
  const most = Math.max(1, ...shown.bars.map(({ count }) => count));
  const bar = ({ label, count, isRight, names }: Bar) => html`<div ?data-right=${isRight}>
    <b>${isRight ? "✓ " : ""}${typeof label === "string" ? label : words.sentence(label)}</b>
    <span><i style="--share:${count / most}"></i>${count}</span>
    ${names.length ? html`<small>${names.join(", ")}</small>` : nothing}
  </div>`;
  const tally = words.say(shown.step === "answer" ? "room.got_it" : "room.answered", {
    count: shown.step === "answer" ? shown.right : shown.answered,
    of: shown.step === "answer" ? shown.answered : seated(state).length,
  });
  const choices =
    isCovered && shown.choices.length
      ? html`<div class="st-room-choices">${shown.choices.map((each) => html`<span>${each}</span>`)}</div>`
      : nothing;
  // A position fills its card, so all else goes beside it.
  const beside = shown.svg
    ? html`${choices}${shown.solution ? html`<div class="st-room-why">${unsafeHTML(shown.solution)}</div>` : nothing}`
    : nothing;
  return html`<div class="st-room-asked">
      <div class="st-paper">
        <div class="st-room-question">${unsafeHTML(shown.html)}</div>
        ${shown.varies ? html`<p class="st-room-small">${words.say("room.varies")}</p>` : nothing}
        ${shown.svg ? html`<img alt="" src="data:image/svg+xml,${encodeURIComponent(shown.svg)}" />` : nothing}
        ${shown.svg ? nothing : choices}
        ${shown.answer ? html`<p class="st-room-answer">${words.say("room.answer_is", { answer: shown.answer })}</p>` : nothing}
        ${shown.svg ? nothing : unsafeHTML(shown.solution)}
      </div>
      <div class="st-room-beside">
        ${isCovered ? turnout(context, "room.answered", shown.answered) : html`<div class="st-room-bars">${shown.bars.map(bar)}</div>`}
        ${beside}
      </div>
    </div>
    ${footer(
      html`<span>${isCovered ? nothing : tally}</span>`,
      shown.step === "spread" ? step(context, "reopen", "covered", false) : nothing,
      isCovered
        ? step(context, "show_spread", "spread")
        : shown.step === "spread" && shown.hasAnswer
          ? step(context, "show_answer", "answer")
          : nothing,
    )}`;
}
