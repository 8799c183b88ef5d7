import { expect, test } from "vitest";
import { clickAction, dropAction } from "../src/input/clicks";
import { keyAction } from "../src/input/keys";
import { Repeats } from "../src/input/repeats";
import { midGame } from "./states";

function repeatsAmong(...clicks: [time: number, x?: number, target?: string][]) {
  const repeats = new Repeats();
  return clicks.map(([time, x = 0, target = "lane-1"]) =>
    repeats.isRepeat({ x, y: 0, pressed: time, released: time + 80, detail: 1, target }),
  );
}

test("a lit card goes up, and the rest of its lane takes the waiting card", () => {
  expect(clickAction(midGame, { kind: "top", index: 1 }, false)).toMatchObject({ move: "build 1" });
  expect(clickAction(midGame, { kind: "lane", index: 1 }, false)).toMatchObject({
    move: "place 1",
  });
  expect(clickAction(midGame, { kind: "top", index: 0 }, false)).toMatchObject({ move: "place 0" });
});

test("Python decides a click on a top card that may have come to fit", () => {
  expect(clickAction(midGame, { kind: "top", index: 0 }, true)).toEqual({
    type: "move",
    move: "build 0",
    otherwise: { move: "place 0" },
  });
});

test("a triple click is one gesture, even if it is slow and slips", () => {
  expect(repeatsAmong([0], [570, 14], [1000, 40])).toEqual([false, true, true]);
});

test("deliberate clicks, quick ones on other piles, and a long run on one pile count", () => {
  expect(repeatsAmong([0], [700], [800, 60, "lane-2"])).toEqual([false, false, false]);
  expect(repeatsAmong([0], [400], [800], [1200])).toEqual([false, true, true, false]);
});

test("a click where a button has just been plays no card until the player has seen it go", () => {
  expect(repeatsAmong([0, 0, "button"], [1000], [2000], [4000])).toEqual([
    false,
    true,
    true,
    false,
  ]);
  expect(repeatsAmong([0, 0, "button"], [300, 50])).toEqual([false, false]);
});

test("a click on a foundation sends up the card that goes there, or nothing", () => {
  const on = (index: number) => clickAction(midGame, { kind: "foundation", index }, false);
  expect([on(0), on(1)]).toEqual([{ type: "move", move: "build 1", card: "2H" }, undefined]);
});

test("a card dropped back on its own pile does nothing", () => {
  const top = { kind: "top", index: 1 } as const;
  expect(dropAction("2H", top, { kind: "lane", index: 1 })).toBeUndefined();
  expect(dropAction("2H", top, { kind: "lane", index: 2 })).toEqual({ type: "transfer" });
});

test("keys work on a Russian layout", () => {
  const press = (code: string, key: string, shiftKey = false) =>
    keyAction({ code, key, shiftKey }, midGame);
  expect(press("KeyD", "в")).toMatchObject({ move: "place 2" });
  expect(press("Digit2", '"', true)).toMatchObject({ move: "build 2" });
  expect(press("Digit7", "?", true)).toMatchObject({ value: "help" });
});
