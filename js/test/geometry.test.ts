import { expect, test } from "vitest";
import { measure } from "../src/table/geometry";

const table = (height: number, piles = 4) => ({
  piles: Array.from({ length: piles }, (_, pile) => Array(pile ? 0 : height).fill("2C")),
  foundations: [[], [], [], []],
  deadlines: null,
});

test.each([300, 360, 499, 500, 595])("at %i px every rank in any pile shows", (width) => {
  for (let height = 1; height <= 52; height++) {
    const { piles, lanes } = measure(width, 1, table(height));
    const [slots = [], lane] = [piles[0], lanes[0]];
    slots.forEach((slot, index) => {
      const next = slots[index + 1];
      if (slot.chip) expect(slot.width).toBeGreaterThanOrEqual(17);
      else if (next) expect(next.y - slot.y).toBeGreaterThanOrEqual(0.22 * slot.width);
    });
    const top = slots.at(-1);
    expect(top?.chip).toBeFalsy();
    expect(lane && top && lane.y + lane.height - top.y - top.height).toBeGreaterThanOrEqual(43);
  }
});

test.each([360, 595])("at %i px the height stays put for piles of up to 33 cards", (width) => {
  const heights = Array.from({ length: 34 }, (_, cards) => measure(width, 1, table(cards)).height);
  expect(new Set(heights).size).toBe(1);
});

test.each([1, 2, 4, 8])("%i piles fit the width", (piles) => {
  for (const width of [360, 595]) {
    const { lanes, foundations, stock } = measure(width, 1, table(3, piles));
    for (const box of [...lanes, ...foundations, stock]) {
      expect(box.x).toBeGreaterThanOrEqual(0);
      expect(box.x + box.width).toBeLessThanOrEqual(width);
    }
  }
});

test.each([300, 595])(
  "at %i px an earlier deadline lies further right, in its own lane",
  (width) => {
    const cards = ["2C", "3C", "4C", "5C"];
    const deadlines = Object.fromEntries(
      cards.map((card, at) => [card, { place: 4 - at, due: false }]),
    );
    const { piles } = measure(width, 1, {
      ...table(0),
      piles: [cards, ["9C"], [], cards],
      deadlines,
    });
    const lefts = piles[0]?.map((slot) => slot.x) ?? [];
    const card = piles[0]?.[0]?.width ?? 0;
    expect(lefts.slice(1).every((x, at) => x - (lefts[at] ?? 0) >= 4)).toBe(true);
    expect(lefts[0]).toBeGreaterThanOrEqual(0);
    expect((lefts[3] ?? 0) + card).toBeLessThanOrEqual((piles[1]?.[0]?.x ?? 0) + 1);
    expect((piles[3]?.[3]?.x ?? 0) + card).toBeLessThanOrEqual(width);
  },
);
