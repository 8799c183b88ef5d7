/**
 * The cards themselves: one node a card, kept alive and told where to be. CSS transitions do the
 * gliding, so a card that is redirected in flight simply turns toward its new place.
 */
import type { Context, Local } from "../context";
import type { Card } from "../link/protocol";
import { cardsIn, splitCard, type Words } from "../text";
import { BACK, face, inkOf } from "./art";
import type { Slot } from "./geometry";
import { UNKNOWN_CARD } from "./predict";
import type { Deadline, Snapshot } from "./protocol";
import { buildOf, moveAt } from "./spots";

interface Seat {
  place: string;
  slot: Slot;
  depth: number;
}

// Above the cards at rest, and below the board's buttons.
const FLYING_DEPTH = 100;
const HELD_DEPTH = 250;

const FLIGHT_MS = 260;
const STAGGER_MS = 70;
const LONGEST_STAGGER_MS = 900;

class CardNode {
  readonly element = document.createElement("div");
  place = "";
  landsAt = 0;
  held = false;
  private painted = "";
  private shown = "";

  constructor(layer: HTMLElement) {
    this.element.innerHTML = `<div class="st-back">${BACK}</div><div class="st-face"></div>`;
    layer.append(this.element);
  }

  paint(card: Card, words: Words): void {
    if (this.painted === card + words.language) return;
    this.painted = card + words.language;
    const front = this.element.lastElementChild as HTMLElement;
    this.element.dataset.card = card;
    front.innerHTML = face(card, words);
    front.dataset.index = words.say(`rank.${splitCard(card).rank}`);
    front.style.color = inkOf(card);
  }

  label(deadline: Deadline | undefined): void {
    const { dataset } = this.element;
    const place = deadline ? String(deadline.place) : "";
    if ((dataset.deadline ?? "") !== place) dataset.deadline = place;
    this.element.toggleAttribute("data-due", Boolean(deadline?.due));
  }

  /** Most cards have not changed, and are left untouched. */
  show({ place, slot, depth }: Seat, marks: string[] = []): void {
    const { element, held } = this;
    const classes = [
      "st-card",
      ...marks,
      slot.chip ? "st-chip" : "",
      held ? "st-dragged" : "",
    ].join(" ");
    const wanted = JSON.stringify([place, slot, depth, classes]);
    if (wanted === this.shown) return;
    this.shown = wanted;
    this.place = element.dataset.place = place;
    element.className = classes;
    Object.assign(element.style, {
      transform: `translate(${slot.x}px, ${slot.y}px)`,
      width: `${slot.width}px`,
      height: `${slot.height}px`,
      zIndex: held ? HELD_DEPTH : depth + 1,
    });
  }
}

export class Cards {
  readonly layer = document.createElement("div");
  private readonly nodes = new Map<Card, CardNode>();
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
    this.provideNodes(seats, inStock);

    const rising = state.foundations
      .flat()
      .filter((card) => !this.nodes.get(card)?.place.startsWith("foundation"))
      .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
    const stagger = Math.min(STAGGER_MS, LONGEST_STAGGER_MS / rising.length);
    const marks = Object.entries(marksOf(context));
    const now = performance.now();
    const landing = new Set<string>(); // places where a card flies in, lifting all above it too

    for (const [card, seat] of seats) {
      const node = this.nodes.get(card) as CardNode;
      if (gliding && node.place !== seat.place) {
        const delay = Math.max(0, rising.indexOf(card)) * stagger;
        node.element.style.transitionDelay = delay ? `${delay}ms` : "";
        node.landsAt = now + delay + FLIGHT_MS;
      }
      if (node.landsAt > now) landing.add(seat.place);
      const depth = seat.depth + (landing.has(seat.place) ? FLYING_DEPTH : 0);
      const own = marks.filter(([, cards]) => cards.includes(card)).map(([name]) => name);
      node.paint(card, words);
      node.label(state.deadlines?.[card]);
      node.show({ ...seat, depth }, own);
    }
    for (const [card, node] of this.nodes) {
      if (seats.has(card)) continue;
      node.element.style.transitionDelay = "";
      node.label(undefined);
      node.show(inStock);
    }
  }

  /** Hold a card this far from its place, or with no offset let it go. Draw afterwards. */
  drag(card: Card, offset?: { x: number; y: number }): void {
    const node = this.nodes.get(card);
    if (!node) return;
    node.held = Boolean(offset);
    node.element.style.translate = offset ? `${offset.x}px ${offset.y}px` : "";
  }

  /**
   * One blank card always lies ready in the stock, and may already be on its way out. The next
   * card drawn takes over its node. Only further new cards need the page laid out there and then.
   */
  private provideNodes(seats: Map<Card, Seat>, inStock: Seat): void {
    const { nodes } = this;
    const drawn = [...seats.keys()].filter(
      (card) => (nodes.get(card)?.place ?? "stock") === "stock",
    );
    const [first] = drawn;
    const blank = nodes.get(UNKNOWN_CARD);
    if (first && blank && !seats.has(UNKNOWN_CARD)) {
      nodes.get(first)?.element.remove();
      nodes.set(first, blank).delete(UNKNOWN_CARD);
    }
    const missing = drawn.filter((card) => !nodes.has(card));
    for (const card of new Set(nodes.has(UNKNOWN_CARD) ? missing : [...missing, UNKNOWN_CARD])) {
      const node = new CardNode(this.layer);
      node.show(inStock);
      nodes.set(card, node);
    }
    if (missing.length) this.layer.getBoundingClientRect();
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

function sentenceOnShow({ coach, at, settings, exercise }: Snapshot, { studied }: Local) {
  const review = settings.panel === "history" && typeof coach?.review === "object" && coach.review;
  const mistake =
    review && !review.strayed ? review.marks.find((each) => each.at === at) : undefined;
  return studied ?? coach?.hint?.says ?? exercise?.says ?? mistake?.reason ?? coach?.knot;
}

function marksOf({ state, local }: Context): Record<string, (Card | null | undefined)[]> {
  const { pointed, reading } = local;
  const showing = [state.card, ...state.piles.map((cards) => cards.at(-1))];
  return {
    "st-lit": showing.filter((card) => buildOf(state, card)),
    "st-buried": state.buried,
    "st-covered": state.foundations.flatMap((cards) => cards.slice(0, -1)),
    "st-threatened": (pointed && moveAt(state, pointed)?.buries) || [],
    "st-named": cardsIn(sentenceOnShow(state, local)),
    "st-marked": [
      ...((pointed?.kind === "foundation" && state.wanted[pointed.index]) || []),
      reading && state.piles[reading.pile]?.at(-1 - reading.depth),
    ],
  };
}
