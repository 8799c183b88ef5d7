/** Where everything lies on the board, in pixels. */
import type { Snapshot } from "./protocol";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Slot extends Box {
  /** Folded down to its rank, in a pile too tall to fan. */
  chip?: boolean;
}

export interface Geometry {
  narrow: boolean;
  height: number;
  /** The height of the labels over the stock and the lanes. */
  label: number;
  stock: Box;
  waiting: Box;
  /** On a narrow table, the room for buttons beside the stock. */
  thumb: Box;
  foundations: Box[];
  lanes: Box[];
  piles: Slot[][];
  /** Where the next card on each pile would lie. */
  next: Box[];
}

const CARD_SHAPE = 1.4;
const GAP = 0.16; // of a card's width, as are the strips
const HURRY = 0.1; // how far right a card lies for each step by which its deadline is early
const MOST_STEPS = 3;
const WIDEST_STRIP = 0.32;
const NARROWEST_STRIP = 0.24; // the index just shows

// In pixels at the usual text size.
const NARROW_BELOW = 500;
const LABEL = 24;
const FREE_TARGET = 44;
const CHIP = { width: 17, height: 17 };

/** `zoom` is the text size over the usual one: it grows in full screen. */
export function measure(
  width: number,
  zoom: number,
  { piles, foundations, deadlines }: Pick<Snapshot, "piles" | "foundations" | "deadlines">,
  isEnding = false,
): Geometry {
  const narrow = width < NARROW_BELOW * zoom;
  const columns = narrow ? Math.max(piles.length, 4) : piles.length + 2;
  const sway = deadlines ? MOST_STEPS * HURRY : 0;
  const apart = Math.max(GAP, sway);
  const span = columns * (1 + apart) - apart + sway + (narrow ? 0 : 2 * GAP);
  const room = width - (narrow ? 16 : 36) * zoom;
  const w = Math.floor(Math.min((narrow ? 68 : 86) * zoom, room / span));
  const h = Math.round(w * CARD_SHAPE);
  const gap = Math.round(w * GAP);
  const label = Math.round(LABEL * zoom);
  const cardAt = (x: number, y: number): Box => ({ x: Math.round(x), y, width: w, height: h });

  // Narrow: rows that are each centred. Wide: the stock and the foundations, then the piles.
  const step = narrow ? Math.min(room / columns, 1.3 * w) : w + Math.round(w * apart);
  const centred = (index: number, count: number) =>
    (width - w) / 2 + (index - (count - 1) / 2) * step;
  const left = (width - span * w) / 2;
  const laneX = (pile: number) =>
    narrow ? centred(pile, piles.length) : left + (pile + 2) * step + 2 * gap;
  const laneTop = narrow ? h + 8 : 0;
  const top = laneTop + label;

  const lane = Math.round((isEnding ? 220 : 300) * zoom);
  const usual = narrow ? lane : Math.max(3 * h + 3 * gap, Math.round(385 * zoom));
  const fanRoom = usual - h - FREE_TARGET * zoom;
  const pileX = (pile: number) => laneX(pile) - (sway * w) / 2;
  const hurry = (card = "") => {
    const steps = foundations.length - (deadlines?.[card]?.place ?? foundations.length);
    return Math.round(Math.min(steps, MOST_STEPS) * HURRY * w);
  };
  const slots = piles.map((cards, pile) =>
    fan(cards.length, cardAt(pileX(pile), top), fanRoom, zoom).map((slot, at) =>
      slot.chip ? slot : { ...slot, x: slot.x + hurry(cards[at]) },
    ),
  );
  const lowest = Math.max(...slots.map((pile) => (pile.at(-1)?.y ?? top) + h));
  const bottom = Math.max(top + usual, lowest + FREE_TARGET * zoom);
  const handX = narrow ? centred(0, columns) : left;
  const thumbX = Math.round(handX + 2 * step);
  const handY = narrow ? bottom + label : label;

  return {
    narrow,
    label,
    height: (narrow ? handY + h : bottom) + 6,
    stock: cardAt(handX, handY),
    waiting: cardAt(handX + step, handY),
    thumb: { x: thumbX, y: handY, width: Math.round(width - handX - thumbX), height: h },
    foundations: foundations.map((_, index) =>
      narrow
        ? cardAt(centred(index, foundations.length), 4)
        : cardAt(left + (index % 2) * step, label + gap + (1 + (index >> 1)) * (h + gap)),
    ),
    lanes: piles.map((_, pile) => ({
      x: Math.round(laneX(pile) - (step - w) / 2),
      y: laneTop,
      width: Math.round(step),
      height: bottom - laneTop,
    })),
    piles: slots,
    next: slots.map((pile, index) => {
      const last = pile.at(-1);
      return cardAt(pileX(index), last ? last.y + Math.round(w * WIDEST_STRIP) : top);
    }),
  };
}

/** Narrows the strips first, then folds the oldest cards into rows of chips. */
function fan(count: number, first: Box, room: number, zoom: number): Slot[] {
  const covered = Math.max(0, count - 1);
  const perRow = Math.min(4, Math.max(1, Math.floor(first.width / (CHIP.width * zoom))));
  const rowHeight = Math.round(CHIP.height * zoom);
  const narrowest = Math.max(first.width * NARROWEST_STRIP, 12 * zoom);

  let rows = 0;
  const strips = () => Math.max(0, covered - rows * perRow);
  while (strips() && rows * rowHeight + strips() * narrowest > room) rows += 1;
  const chips = covered - strips();
  const widest = Math.max(narrowest, first.width * WIDEST_STRIP);
  const strip = strips() ? Math.min(widest, (room - rows * rowHeight) / strips()) : 0;

  return Array.from({ length: count }, (_, index) => {
    if (index >= chips) {
      return { ...first, y: Math.round(first.y + rows * rowHeight + (index - chips) * strip) };
    }
    const width = first.width / perRow;
    const [x, y] = [(index % perRow) * width, Math.floor(index / perRow) * rowHeight];
    return { x: first.x + x, y: first.y + y, width, height: rowHeight, chip: true };
  });
}

export function contains(box: Box, x: number, y: number, margin = 0): boolean {
  const within = (at: number, from: number, size: number) =>
    at >= from - margin && at < from + size + margin;
  return within(x, box.x, box.width) && within(y, box.y, box.height);
}

export function boxStyle({ x, y, width, height }: Box): string {
  return `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
}
