import { expect, test } from "vitest";
import { clickAction, dropAction, Repeats } from "../src/input/clicks";
import { keyAction } from "../src/input/keys";
import { midGame } from "./states";

const click = (timeStamp: number, detail = 1, x = 0) => ({ x, y: 0, timeStamp, detail });

test("a lit card goes up, and the rest of its lane takes the waiting card", () => {
  expect(clickAction(midGame, { kind: "top", index: 1 }, false)).toMatchObject({ move: "build 1" });
  expect(clickAction(midGame, { kind: "lane", index: 1 }, false)).toMatchObject({
    move: "place 1",
  });
  expect(clickAction(midGame, { kind: "top", index: 0 }, false)).toMatchObject({ move: "place 0" });
});

test("Python decides a click on a top card that may have come to fit", () => {
  expect(clickAction(midGame, { kind: "top", index: 0 }, true)).toEqual({ type: "tap", pile: 0 });
});

test("a triple click is one gesture, and a quick click elsewhere is another", () => {
  const repeats = new Repeats();
  const clicks = [click(0), click(200, 2), click(400, 3), click(410, 1, 90), click(700, 1, 90)];
  expect(clicks.map((c) => repeats.isRepeat(c, false))).toEqual([false, true, true, false, false]);
});

test("a slow double-click on a lit card may send up another, but never buries one", () => {
  for (const nextIsLit of [true, false]) {
    const repeats = new Repeats();
    repeats.isRepeat(click(0), true);
    expect(repeats.isRepeat(click(400, 2), nextIsLit)).toBe(!nextIsLit);
    expect(repeats.isRepeat(click(800, 3), nextIsLit)).toBe(!nextIsLit);
  }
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
