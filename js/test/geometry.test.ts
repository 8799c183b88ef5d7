import { expect, test } from "vitest";
import { measure } from "../src/table/geometry";

const table = (height: number, piles = 4) => ({
  piles: Array.from({ length: piles }, (_, pile) => Array(pile ? 0 : height).fill("2C")),
  foundations: [[], [], [], []],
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
