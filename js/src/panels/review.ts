/** The chance of winning through a game, and the choices that cost most. */
import { html, nothing, svg } from "lit-html";
import type { Context } from "../context";
import type { Mistake, Review } from "../link/protocol";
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
  const { words } = context;
  const points = (share: number) =>
    new Intl.NumberFormat("en", { signDisplay: "exceptZero" })
      .format(Math.round(100 * share))
      .replace("-", "−");
  const row = (mistake: Mistake) => html`<button type="button" class="st-button st-mistake"
    aria-disabled=${!context.state.settings.undo} @click=${() => revisit(context, mistake)}>
    <b>${mistake.card ? words.card(mistake.card) : ""} ${words.say(`review.${mistake.mark}`)}</b>
    <b>${points(-mistake.loss)}</b>
    <span>${words.say("coach.better", { move: mistake.better })}</span>
  </button>`;
  const end = review.points.at(-1)?.[0] ?? 0;
  return html`<p>${words.say("coach.totals", { luck: points(review.luck), skill: points(review.skill) })}</p>
    ${review.strayed ? button(context, "original", { type: "revisit", at: end }) : nothing}
    ${review.marks.length ? html`<div class="st-mistakes">${review.marks.map(row)}</div>` : html`<p>${words.say("review.clean")}</p>`}
    <p class="st-note">${words.sentence(review.peek)}</p>`;
}

function revisit({ link, state }: Context, { at }: Mistake): void {
  if (state.settings.undo) link.send({ type: "revisit", at });
}
