/** The unseen cards by rank, and the chance that the next one fits. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import { button } from "./controls";

export function odds(context: Context) {
  const { state, words } = context;
  if (!state.odds) return nothing;
  const { unseen, answer } = state.odds;
  const cards = state.moves.flatMap(({ kind, card }) => (kind === "build" && card ? [card] : []));
  const tile = (count: number, index: number) => {
    const rank = index + 1;
    const fits = Boolean(count && answer?.ranks.includes(rank));
    const label = words.say(fits ? "tab.rank_fits" : "tab.rank", { rank, count });
    return html`<div role="img" aria-label=${label} ?data-fits=${fits} ?data-gone=${!count}>
      <b>${words.say(`rank.${rank}`)}</b><span>${count}</span>
    </div>`;
  };
  return html`<p>${words.say("tab.unseen", { count: state.stock })}</p>
    <div class="st-ranks">${unseen.map(tile)}</div>
    <p>${words.say(state.stock ? "tab.question" : "tab.stock_empty")}</p>
    ${state.stock ? chanceOrCover(context) : nothing}
    ${state.stock && cards.length ? html`<p class="st-note">${words.say("tab.not_counted", { cards, count: cards.length })}</p>` : nothing}`;
}

function chanceOrCover(context: Context) {
  const { state, words } = context;
  const answer = state.odds?.answer;
  if (!answer) return button(context, "reveal", { type: "reveal" });
  const { fitting, of } = answer;
  const sign = (1000 * fitting) % of ? "≈" : "=";
  return html`<p class="st-answer">${fitting}/${of} ${sign} ${words.percent(fitting / of, 1)}</p>`;
}
