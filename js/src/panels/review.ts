/** The chance of winning through a game, and the choices that cost most. */
import { html, nothing, svg } from "lit-html";
import type { Context } from "../context";
import type { Message } from "../link/protocol";
import type { Mistake, Review } from "../table/protocol";
import { button } from "./controls";

const [WIDTH, HEIGHT] = [200, 84];

/** Its width stands for the same moves as the slider's under it. */
export function reviewGraph(context: Context, { points, marks, strayed }: Review) {
  const { state, words } = context;
  const moves = Math.max(1, points.at(-1)?.[0] ?? 0, strayed ? 0 : state.length);
  const x = (at: number) => (at / moves) * WIDTH;
  const y = (chance: number) => (1 - chance) * HEIGHT;
  const line = points.map(([at, chance]) => `${x(at)},${y(chance)}`).join(" ");
  const dot = (mistake: Mistake) => svg`<circle cx=${x(mistake.at)} cy=${y(mistake.before)}
    r=${2.5 + 8 * Math.min(mistake.loss, 0.3)} @click=${() => revisit(context, mistake)} />`;
  return html`<span class="st-note" aria-hidden="true">${words.say("review.chart")}</span>
  <svg class="st-graph" viewBox="-7 -5 ${WIDTH + 14} ${HEIGHT + 7}" role="img" aria-label=${words.say("review.chart")}>
    <path d="M0 0H${WIDTH}M0 ${y(0.5)}H${WIDTH}M0 ${HEIGHT}H${WIDTH}" />
    <polygon points="0,${HEIGHT} ${line} ${x(points.at(-1)?.[0] ?? 0)},${HEIGHT}" />
    <polyline points=${line} />
    <text x="1" y=${y(0.5) + 10}>50%</text>
    ${strayed ? nothing : svg`<line x1=${x(state.at)} x2=${x(state.at)} y2=${HEIGHT} />`}
    ${marks.map(dot)}
  </svg>`;
}

export function reviewNotes(context: Context, review: Review) {
  const { state, words } = context;
  const row = (mistake: Mistake) => {
    const { at, number, move, better, reason, mark, fall } = mistake;
    return html`<button type="button" class="st-button st-mistake" aria-disabled=${!state.settings.undo}
      aria-current=${at === state.at && !review.strayed} @click=${() => revisit(context, mistake)}>
      <b>${words.sentence({ key: `review.${mark}`, params: {} })}</b><b>${fall}</b>
      <span>${words.say("coach.played", { number, move })}. ${words.sentence(reason)}</span>
      ${state.settings.undo ? html`<span class="st-try">${words.say("retry.title")} ›</span>` : html`<span>${words.say("coach.better", { move: better })}</span>`}
    </button>`;
  };
  const clean = review.scope ? nothing : html`<p>${words.say("review.clean")}</p>`;
  return html`${review.scope ? html`<p class="st-verdict">${words.sentence(review.scope)}</p>` : nothing}
    ${review.retrying ? button(context, "original", { type: "original" }) : nothing}
    <p>${words.sentence(review.summary[0] as Message)}</p>
    ${review.marks.length ? html`<div class="st-mistakes">${review.marks.map(row)}</div>` : clean}
    ${[...review.summary.slice(1), review.peek].map((note) => note && html`<p class="st-note">${words.sentence(note)}</p>`)}`;
}

function revisit({ link, state }: Context, { at }: Mistake): void {
  if (state.settings.undo) link.send({ type: "try_again", at });
}
