/** The result lies where the cards have gone from, so it never covers a pile. */
import { html, nothing } from "lit-html";
import { ending, finalScore } from "../announce";
import type { Context } from "../context";
import { type Box, boxStyle } from "../table/geometry";
import { onwardButton } from "./assignment";
import { button } from "./controls";
import { copyButton } from "./record";
import { mainButtons } from "./toolbar";

export function result({ state, geometry, words }: Context) {
  const { stock, waiting, lanes } = geometry;
  const roomy = state.status === "won" && lanes.length > 2;
  const handEnd = geometry.narrow ? geometry.thumb : waiting;
  const [first, last] = roomy ? [lanes[0] as Box, lanes.at(-1) as Box] : [stock, handEnd];
  const box = { ...first, width: last.x + last.width - first.x };
  return html`<div class="st-result" style=${boxStyle(box)} ?data-roomy=${roomy} ?data-named=${state.strategy}>
    <b>${ending(state, words)}</b><span>${finalScore(state, words)}</span>
    ${state.coach?.knot ? html`<small>${words.sentence(state.coach.knot)}</small>` : nothing}
  </div>`;
}

/** `offer` leads back to the player's own game, when it was code that ended this one. */
export function endingButtons(context: Context, offer: unknown) {
  const { assignment, mode } = context.state;
  const newDeal = button(context, "new_deal", { type: "new_deal" }, { primary: !offer });
  const others = mode === "free" ? [copyButton(context), newDeal] : nothing;
  return html`<div class="st-ending">
    ${context.geometry.narrow ? mainButtons(context) : nothing}
    ${context.state.coach?.canReview ? button(context, "review", { type: "review" }) : nothing}
    ${context.state.settings.undo ? button(context, "retry", { type: "restart" }) : nothing}
    ${assignment ? onwardButton(context, assignment) : others} ${offer}
  </div>`;
}
