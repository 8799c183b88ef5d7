/** The felt's markings under the cards, and the buttons that lie over them. */
import { html, nothing } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { describeSpot } from "../announce";
import type { Context } from "../context";
import { BUILD_KEYS, PLACE_KEYS } from "../input/keys";
import { BACK, face } from "./art";
import { type Box, boxStyle } from "./geometry";
import type { Snapshot } from "./protocol";
import {
  advisedMove,
  buildOf,
  cardOn,
  moveAt,
  pileChances,
  type Spot,
  spotName,
  spotOfMove,
} from "./spots";

export function board(context: Context, cards: HTMLElement, overlay: unknown) {
  const { state, geometry, words } = context;
  return html`<div class="st-board" role="group" aria-label=${words.say("spoken.board")}
    style="height:${geometry.height}px;--label:${geometry.label}px">
    <div aria-hidden="true">${markings(context)}</div>
    ${cards}
    <div aria-hidden="true">${target(context)}${ratings(context)}${ghost(context)}</div>
    ${button(context, { kind: "stock", index: 0 }, geometry.stock, words.say("table.space"))}
    ${button(context, { kind: "waiting", index: 0 }, geometry.waiting, "G")}
    ${geometry.lanes.map((lane, index) => {
      const top = geometry.piles[index]?.at(-1);
      return html`${button(context, { kind: "lane", index }, lane)}
        ${top ? button(context, { kind: "top", index }, top, BUILD_KEYS[index]) : nothing}`;
    })}
    ${state.foundations.map((_, index) =>
      button(context, { kind: "foundation", index }, geometry.foundations[index] as Box),
    )}
    ${overlay}
  </div>`;
}

function markings(context: Context) {
  const { state, geometry, words } = context;
  const { stock, waiting, label } = geometry;
  const playing = state.status === "playing";
  const hand = html`
    <div class="st-label st-count" style=${boxStyle({ ...stock, y: stock.y - label, height: label })}>
      ${state.stock}
    </div>
    <div class="st-slot" style=${boxStyle(waiting)}></div>
    <div class="st-slot st-stock" style="${boxStyle(stock)};--thickness:${Math.ceil(state.stock / 13)}px"
      ?data-empty=${!state.stock}>${state.stock ? unsafeHTML(BACK) : nothing}</div>`;
  return html`${playing ? hand : nothing}
    ${geometry.foundations.map(
      (box) =>
        html`<div class="st-slot" style=${boxStyle(box)} data-sign=${words.say("rank.1")}></div>`,
    )}
    ${geometry.lanes.map(
      (lane, pile) => html`
        <div class="st-lane" style=${boxStyle(lane)}></div>
        <div class="st-label" style=${boxStyle({ ...lane, height: label })}>
          ${pile}${pileChance(context, pile) ?? keyCap(PLACE_KEYS[pile])}
        </div>
        ${
          state.piles[pile]?.length
            ? nothing
            : html`<div class="st-slot" style=${boxStyle(geometry.next[pile] as Box)}></div>`
        }`,
    )}`;
}

/** Just where to click for an advised placement: a click on the pile's top might send that up. */
function target({ state, geometry }: Context) {
  const advised = advisedMove(state);
  const pile = state.moves.find(({ move, kind }) => kind === "place" && move === advised)?.pile;
  const [lane, next] = [geometry.lanes[pile ?? -1], geometry.next[pile ?? -1]];
  if (!lane || !next) return nothing;
  const top = geometry.piles[pile ?? -1]?.at(-1);
  const y = top ? top.y + top.height + 6 : next.y;
  const foot = state.plan?.numbers.length ? 0.8 * geometry.label : 2; // for a rating's number
  const height = Math.min(next.height, lane.y + lane.height - y - foot);
  return html`<div class="st-target" style=${boxStyle({ ...next, y, height })}></div>`;
}

/** What a rating makes of each pile, beside the champion's chance. */
function ratings({ state, geometry, words }: Context) {
  return state.plan?.numbers.map((number, pile) => {
    const shown = number?.replace("-", "−").replace(".", words.say("number.point"));
    const chance = state.plan?.piles[pile];
    return html`<div class="st-rated" style=${boxStyle(geometry.lanes[pile] as Box)}>
      <b>${shown ?? words.say("table.locks")}</b>${chance ? html`<span>${chance.shown}</span>` : nothing}
    </div>`;
  });
}

/** Where the waiting card would lie, and how many cards it would bury. */
function ghost({ state, geometry, words, local }: Context) {
  const move = local.pointed && moveAt(state, local.pointed);
  const box = move?.kind === "place" && geometry.next[move.pile ?? 0];
  if (!move?.card || !box) return nothing;
  const count = move.buries?.length;
  return html`<div class="st-ghost" style=${boxStyle(box)}>
    ${unsafeHTML(face(move.card, words))}
    <div>
      ${count ? html`<span>${words.say("table.buries", { count })}</span>` : nothing}
      ${state.deadlines ? html`<span data-deadline>${words.say("table.deadline", { place: move.deadline ?? 0 })}</span>` : nothing}
    </div>
  </div>`;
}

function button(context: Context, spot: Spot, box: Box, key?: string) {
  const { state, local } = context;
  const lit = Boolean(buildOf(state, cardOn(state, spot)));
  const takes = (move?: { foundation?: number }) =>
    spot.kind === "foundation" && move?.foundation === spot.index;
  const drawable = spot.kind === "stock" && state.moves.some(({ kind }) => kind === "draw");
  const advised = spotName(spot) === spotOfMove(advisedMove(state));
  // An unlit top card is only a part of its lane, which has a button of its own.
  const silent = (spot.kind === "top" && !lit) || isUnderTheResult(state, spot);
  return html`<button type="button" class="st-spot" data-spot=${spotName(spot)} style=${boxStyle(box)}
    ?data-advised=${advised} ?data-lit=${lit} ?data-open=${state.moves.some(takes)}
    ?data-aimed=${takes((local.pointed && moveAt(state, local.pointed)) || undefined)}
    tabindex=${silent ? -1 : 0} aria-hidden=${silent ? "true" : nothing}
    aria-label=${describeSpot(context, spot)}>${lit || drawable ? keyCap(key) : nothing}</button>`;
}

function isUnderTheResult({ status }: Snapshot, { kind }: Spot): boolean {
  if (status === "playing") return false;
  return kind === "stock" || kind === "waiting" || (kind === "lane" && status === "won");
}

function pileChance({ state }: Context, pile: number) {
  const chance = pileChances(state)[pile];
  return chance && html`<span class="st-pile-chance">${chance.shown}</span>`;
}

function keyCap(key: string | undefined) {
  return key ? html`<kbd class="st-key" aria-hidden="true" data-key=${key}></kbd>` : nothing;
}
