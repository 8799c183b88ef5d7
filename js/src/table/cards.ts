/**
 * The cards themselves: one node a card, kept alive and told where to be. CSS transitions do the
 * gliding, so a card that is redirected in flight simply turns toward its new place.
 */
import type { Context } from "../context";
import { UNKNOWN_CARD } from "../link/predict";
import type { Card } from "../link/protocol";
import { splitCard, type Words } from "../text";
import { BACK, face, inkOf } from "./art";
import type { Slot } from "./geometry";
import { buildOf, moveAt } from "./spots";

interface Seat {
  place: string;
  slot: Slot;
  depth: number;
}

const HELD_DEPTH = 250;
const FLIGHT_MS = 260;
const STAGGER_MS = 70;
const LONGEST_STAGGER_MS = 900;

export class Cards {
  readonly layer = document.createElement("div");
  private readonly nodes = new Map<Card, HTMLElement>();
  private cardWidth = 0;

  constructor() {
    this.layer.className = "st-cards";
    this.layer.setAttribute("aria-hidden", "true");
  }

  draw(context: Context, animate: boolean): void {
    const { state, geometry, words } = context;
    const seats = seating(context);
    const inStock: Seat = { place: "stock", slot: geometry.stock, depth: 0 };
    const gliding = animate && this.cardWidth === geometry.stock.width;
    this.cardWidth = geometry.stock.width;
    this.layer.classList.toggle("st-still", !gliding);
    this.layer.style.setProperty("--card-width", `${this.cardWidth}px`);

    const newcomers = [...seats.keys()].filter((card) => !this.nodes.has(card));
    for (const card of newcomers) this.seat(this.create(card), inStock);
    this.revealUnknown(seats);
    if (newcomers.length) this.layer.getBoundingClientRect(); // so that they start from the stock

    const rising = state.foundations
      .flat()
      .filter((card) => !this.nodes.get(card)?.dataset.place?.startsWith("foundation"))
      .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
    const stagger = Math.min(STAGGER_MS, LONGEST_STAGGER_MS / rising.length);
    const marks = marksOf(context);

    for (const [card, node] of this.nodes) {
      const seat = seats.get(card) ?? inStock;
      if (node.lang !== words.language) paint(node, card, words);
      if (node.dataset.place !== seat.place) {
        const delay = Math.max(0, rising.indexOf(card)) * stagger;
        node.style.transitionDelay = delay ? `${delay}ms` : "";
        if (gliding && seat !== inStock) flyOverOthers(node, seat, delay);
      }
      this.seat(node, seat);
      for (const [name, cards] of Object.entries(marks)) {
        node.classList.toggle(name, cards.includes(card));
      }
    }
  }

  /** Hold a card this far from its place, or with no offset let it go. */
  drag(card: Card, offset?: { x: number; y: number }): void {
    const node = this.nodes.get(card);
    if (!node) return;
    node.classList.toggle("st-dragged", Boolean(offset));
    if (offset) node.style.zIndex = String(HELD_DEPTH);
    node.style.translate = offset ? `${offset.x}px ${offset.y}px` : "";
  }

  private create(card: Card): HTMLElement {
    const node = document.createElement("div");
    node.className = "st-card";
    node.dataset.card = card;
    this.nodes.set(card, node);
    this.layer.append(node);
    return node;
  }

  /** The card that was drawn takes over from the face-down one that set out for it. */
  private revealUnknown(seats: Map<Card, Seat>): void {
    const unknown = this.nodes.get(UNKNOWN_CARD);
    if (!unknown || seats.has(UNKNOWN_CARD)) return;
    this.nodes.delete(UNKNOWN_CARD);
    const drawn = [...seats.keys()].find((card) => this.nodes.get(card)?.dataset.place === "stock");
    if (!drawn) {
      unknown.remove();
      return;
    }
    this.nodes.get(drawn)?.remove();
    this.nodes.set(drawn, unknown);
    unknown.dataset.card = drawn;
    unknown.lang = "";
  }

  private seat(node: HTMLElement, { place, slot, depth }: Seat): void {
    if (node.dataset.place !== place) node.dataset.place = place;
    node.classList.toggle("st-chip", Boolean(slot.chip));
    node.style.transform = `translate(${slot.x}px, ${slot.y}px)`;
    node.style.zIndex = String(node.classList.contains("st-dragged") ? HELD_DEPTH : depth + 1);
    node.style.width = `${slot.width}px`;
    node.style.height = `${slot.height}px`;
    if (!node.firstChild)
      node.innerHTML = `<div class="st-back">${BACK}</div><div class="st-face"></div>`;
  }
}

function seating({ state, geometry }: Context): Map<Card, Seat> {
  const seats = new Map<Card, Seat>();
  const add = (card: Card, place: string, slot: Slot | undefined, depth: number) =>
    slot && seats.set(card, { place, slot, depth });
  state.foundations.forEach((cards, index) => {
    for (const [at, card] of cards.entries()) {
      add(card, `foundation-${index}`, geometry.foundations[index], at + 1);
    }
  });
  state.piles.forEach((cards, pile) => {
    for (const [at, card] of cards.entries()) {
      add(card, `pile-${pile}`, geometry.piles[pile]?.[at], at + 1);
    }
  });
  if (state.card) add(state.card, "waiting", geometry.waiting, 1);
  return seats;
}

function marksOf({ state, local }: Context): Record<string, (Card | null | undefined)[]> {
  const { pointed, reading } = local;
  const showing = [state.card, ...state.piles.map((cards) => cards.at(-1))];
  return {
    "st-lit": showing.filter((card) => buildOf(state, card)),
    "st-buried": state.buried,
    "st-covered": state.foundations.flatMap((cards) => cards.slice(0, -1)),
    "st-threatened": (pointed && moveAt(state, pointed)?.buries) || [],
    "st-marked": [
      ...((pointed?.kind === "foundation" && state.wanted[pointed.index]) || []),
      reading && state.piles[reading.pile]?.at(-1 - reading.depth),
    ],
  };
}

function paint(node: HTMLElement, card: Card, words: Words): void {
  const front = node.lastElementChild as HTMLElement;
  node.lang = words.language;
  front.innerHTML = face(card, words);
  front.dataset.index = words.say(`rank.${splitCard(card).rank}`);
  front.style.color = inkOf(card);
}

function flyOverOthers(node: HTMLElement, { depth }: Seat, delay: number): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const zIndex = 100 + depth;
  node.animate({ zIndex: [zIndex, zIndex] }, { duration: FLIGHT_MS, delay });
}
