import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { aimed } from "../src/input/aim";
import { ActionQueue, type Batch } from "../src/link/queue";
import { predict, UNKNOWN_CARD } from "../src/table/predict";
import type { Action, Snapshot } from "../src/table/protocol";
import { midGame } from "./states";

const move = (move: string): Action => ({ type: "move", move });
const numbers = (batch?: Batch) => batch?.actions.map(({ seq }) => seq);

function queueWithLog() {
  const [synced, resent]: [Batch[], Batch[]] = [[], []];
  const queue = new ActionQueue({ sync: (b) => synced.push(b), resend: (b) => resent.push(b) });
  return { queue, synced, resent };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("each update holds all that Python has not acknowledged", () => {
  const { queue, synced } = queueWithLog();
  queue.push(move("draw"), 0);
  queue.push(move("draw"), 0);
  queue.acknowledge({ [queue.client]: 1, someoneElse: 9 });
  queue.push(move("draw"), 0);
  expect(synced.map(numbers)).toEqual([[1], [1, 2], [2, 3]]);
});

test("unanswered actions are sent again, and the timer ends with the answer", () => {
  const { queue, resent } = queueWithLog();
  queue.push(move("draw"), 0);
  vi.advanceTimersByTime(1000);
  expect(resent.map(numbers)).toEqual([[1], [1]]);
  queue.acknowledge({ [queue.client]: 1 });
  expect(vi.getTimerCount()).toBe(0);
});

test("a pending placement shows, and takes the light off the card it covers", () => {
  const shown = predict(midGame, [move("place 1")]);
  expect(shown.card).toBeNull();
  expect(shown.piles[1]).toEqual(["2H", "9C"]);
  expect(shown.moves.map(({ move }) => move)).toEqual(["build 2"]);
});

test("two cards are never shown going to one place", () => {
  const shown = predict(midGame, [move("build 1"), move("build 2")]);
  expect(shown.foundations[0]).toEqual(["1C", "2H"]);
  expect(shown.piles[2]).toEqual(["2S"]);
});

test("nothing is guessed past an action whose result is unknown", () => {
  expect(predict(midGame, [{ type: "undo" }, move("place 0")])).toEqual(midGame);
});

test("a move names the card that is on the screen, or else no card at all", () => {
  const placed = predict(midGame, [move("place 1")]);
  expect(aimed(move("place 0"), midGame)).toMatchObject({ card: "9C" });
  expect(aimed(move("place 0"), placed)).toMatchObject({ card: UNKNOWN_CARD });
  expect(aimed(move("build 2"), placed)).toMatchObject({ card: "2S" });
  expect(aimed({ type: "move", move: "build 2", otherwise: { move: "place 2" } }, midGame)).toEqual(
    {
      ...move("build 2"),
      card: "2S",
      otherwise: { move: "place 2", card: "9C" },
    },
  );
});

test("a pending draw shows a face-down card", () => {
  const moves = [{ move: "draw", kind: "draw", pile: null }];
  const shown = predict({ ...midGame, card: null, moves } as Snapshot, [move("draw")]);
  expect([shown.card, shown.stock]).toEqual([UNKNOWN_CARD, 46]);
});
