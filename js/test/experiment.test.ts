import { expect, test } from "vitest";
import { covering, exactly, percent, rounded } from "../src/experiment/scales";
import { Words } from "../src/text";

const [english, russian] = [new Words("en"), new Words("ru")];

test("a rare outcome is not rounded to never, nor a usual one to always", () => {
  const shown = [0, 1e-6, 1 / 221, 4 / 13, 0.99999, 1].map((share) => percent(english, share));
  expect(shown).toEqual(["0%", "0.0001%", "0.45%", "30.8%", "99.999%", "100%"]);
});

test("a fraction equals its decimal only if nothing was rounded", () => {
  expect(exactly(russian, { value: 4 / 13, fraction: "4/13" })).toBe("4/13 ≈\u00a030,8%");
  expect(exactly(english, { value: 0.07, fraction: "7/100" })).toBe("7/100 =\u00a07%");
  expect(exactly(english, { value: -10.6, fraction: "-53/5" }, rounded)).toBe("−53/5 =\u00a0−10.6");
});

test("a scale takes in its values, with a few ticks", () => {
  for (const values of [[0, 0], [7], [-1, 12], [0, 1 / 221], [364, 364.0001], [1e9, 3e9]]) {
    const { at, ticks } = covering(values);
    for (const value of values) expect(Math.abs(at(value) - 50)).toBeLessThanOrEqual(50.001);
    expect(ticks.length).toBeGreaterThan(1);
    expect(ticks.length).toBeLessThan(8);
  }
});
