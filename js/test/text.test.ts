import { expect, test } from "vitest";
import { pickLanguage, Words } from "../src/text";

test("the browser's language is used unless one is asked for", () => {
  expect(pickLanguage(null, ["de", "ru-RU", "en"])).toBe("ru");
  expect(pickLanguage("en", ["ru"])).toBe("en");
  expect(pickLanguage(null, ["de"])).toBe("en");
});

test("a refusal is worded with cards and lists in the table's language", () => {
  const refusal = { key: "move.no_fit", params: { card: "12H", needs: [1, 5, 8] } };
  expect(new Words("en").sentence(refusal)).toBe(
    "The Q♥ fits no foundation: they need an ace, a 5 or an 8.",
  );
  expect(new Words("ru").sentence(refusal)).toMatch(/^Д♥ .* туз, пятёрка или восьмёрка\.$/);
  expect(new Words("en").spoken.sentence(refusal)).toContain("queen of hearts");
});

test("Russian plurals are right", () => {
  const last = (count: number) =>
    new Words("ru").say("step.buries_many", { count }).split(" ").at(-1);
  expect([1, 4, 5, 11, 21, 22].map(last)).toEqual([
    "карту",
    "карты",
    "карт",
    "карт",
    "карту",
    "карты",
  ]);
});
