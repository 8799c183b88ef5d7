/** The result lies where the cards have gone from, so it never covers a pile. */
import { html, nothing } from "lit-html";
import { finalScore } from "../announce";
import type { Context } from "../context";
import { type Box, boxStyle } from "../table/geometry";
import { button } from "./controls";
import { copyButton } from "./record";

export function result({ state, geometry, words }: Context) {
  const { stock, waiting, lanes } = geometry;
  const roomy = state.status === "won" && lanes.length > 2;
  const [first, last] = roomy ? [lanes[0] as Box, lanes.at(-1) as Box] : [stock, waiting];
  const spare = geometry.narrow && !roomy ? first.width : 0;
  const box = { ...first, x: first.x - spare, width: last.x + last.width - first.x + 2 * spare };
  return html`<div class="st-result" style=${boxStyle(box)} ?data-roomy=${roomy}>
    <b>${words.say(`table.${state.status}`)}</b><span>${finalScore(state, words)}</span>
  </div>`;
}

export function endingButtons(context: Context) {
  return html`<div class="st-ending">
    ${context.state.coach?.canReview ? button(context, "review", { type: "review" }) : nothing}
    ${context.state.settings.undo ? button(context, "retry", { type: "restart" }) : nothing}
    ${copyButton(context)}
    ${button(context, "new_deal", { type: "new_deal" }, { primary: true })}
  </div>`;
}
