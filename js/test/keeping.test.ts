import { expect, test, vi } from "vitest";
import { GAMES_KEPT, Games } from "../src/keeping/games";
import { Shelf } from "../src/keeping/shelf";
import { type WorkState, WorkStore } from "../src/keeping/work";
import type { KeptGame, Snapshot } from "../src/table/protocol";

vi.stubGlobal("navigator", {});

const rules = { piles: 4, ranks: 13, suits: 4 };
const fresh = { rules, untouched: true, attempt: "fresh", kernel: "k" } as Snapshot;

function emptyShelf(): Shelf {
  const storage: Storage = Object.create({
    getItem: (key: string) => storage[key] ?? null,
    setItem: (key: string, value: string) => Reflect.set(storage, key, value),
    removeItem: (key: string) => Reflect.deleteProperty(storage, key),
  });
  return new Shelf(() => storage);
}

/** A browser that is told of games, each of which was lost by hand unless it says otherwise. */
function browser() {
  const games = new Games(emptyShelf());
  let clock = 0;
  games.follow([]);
  const tell = (id: string, deal: string, more: Partial<KeptGame> = {}) => {
    const game = { id, deal, rules, record: id, redo: null, replaces: null, kernel: "k" };
    const played = { moves: 9, score: 0, by_hand: true, strategy: null, handled: ++clock };
    games.follow([{ ...game, ...played, status: "lost", result: "lost", ...more }]);
  };
  return { games, tell };
}

const begun = { status: "playing", result: "playing" } as const;

test("habits take each deal's first ending, which later tries never push out", () => {
  const { games, tell } = browser();
  tell("one", "1");
  tell("two", "2");
  for (let retry = 0; retry < 2 * GAMES_KEPT; retry++) tell(`retry ${retry}`, "2");
  expect(games.own()).toEqual(["one", "two"]);
});

test("a deal of another size also counts once", () => {
  const { games, tell } = browser();
  tell("usual", "1");
  for (const id of ["small", "retry"])
    tell(id, "1", { rules: { ...rules, ranks: 4 }, result: null });
  expect(games.own()).toEqual(["usual", "small"]);
});

test("opening a finished game changes neither its time nor the game to continue", () => {
  const { games, tell } = browser();
  tell("old", "1");
  tell("newer", "2");
  tell("unfinished", "3", begun);
  tell("opened", "1", { record: "old", replaces: "old", result: "shown" });
  tell("pasted", "4", { by_hand: false, result: "shown" });
  expect(games.own()).toEqual(["old", "newer"]);
  expect(games.offer(fresh)?.id).toBe("unfinished");
  tell("ended since", "5");
  expect(games.offer(fresh)).toBeUndefined();
});

test.each([
  [false, 0],
  [true, 1],
])("a deal that was shown is never won on a later table (begun: %s)", (isBegun, played) => {
  const { games, tell } = browser();
  if (isBegun) tell("begun", "1", begun);
  tell("watched", "1", { ...begun, result: "shown" });
  expect(games.offer(fresh)?.practice).toBe(true);
  tell("copied", "1", { status: "won", result: "won" });
  expect(games.tally(fresh)).toMatchObject({ played, won: 0 });
  expect(games.own()).toEqual([]);
});

/** What Python says of a student's work, as one connection has it. */
function workState(writer: string, student: string, absorbed = {}, id = "4x13x4_1_2"): WorkState {
  const [rules, ...deals] = id.split("_");
  const ended = Object.fromEntries(deals.map((deal) => [`${rules}_${deal}`, false]));
  const keeping = { student, copy: { writer, revision: 1, work: {} }, absorbed };
  return { id, name: student, line: "line", keeping, ended };
}

function tab(shelf: Shelf, now: WorkState): WorkStore {
  const work = new WorkStore(shelf);
  work.follow({ ...now, name: null, keeping: null });
  work.follow(now);
  return work;
}

const writers = (work: WorkStore, of: WorkState) =>
  work.all(of).flatMap(({ copies }) => copies.map(({ writer }) => writer));

test("a copy stays until Python has taken it in, under whatever name", () => {
  const shelf = emptyShelf();
  tab(shelf, workState("one", "ann"));
  const other = workState("other", "ann");
  expect(writers(tab(shelf, other), other)).toEqual(["one", "other"]);
  const renamed = workState("other", "anne");
  expect(writers(tab(shelf, renamed), renamed)).toContain("one");
  expect(writers(tab(shelf, workState("other", "anne", { one: 1 })), renamed)).toEqual(["other"]);
});

test("assignments see each other's work when they share a deal, and never remove it", () => {
  const shelf = emptyShelf();
  const first = workState("one", "ann");
  const work = tab(shelf, first);
  expect(work.unmerged(workState("new", "ann", {}, "4x13x4_3_2"))).toHaveLength(1);
  expect(work.unmerged(workState("new", "bo", {}, "4x13x4_3_2"))).toEqual([]);
  expect(work.all(workState("new", "ann", {}, "4x13x4_3"))).toEqual([]);
  expect(work.all(workState("new", "ann", {}, "2x2x2_1_2"))).toEqual([]);
  tab(shelf, workState("new", "ann", { one: 1 }, "4x13x4_3_2"));
  expect(writers(work, first)).toContain("one");
});

test("an earlier release's assignment is offered, and what was handed in follows it", () => {
  const shelf = emptyShelf();
  const [now, key] = [workState("new", "jose"), "4x13x4_1_2.josé"];
  const games = { 1: { record: "record", done: true } };
  shelf.write("work", key, { assignment: now.id, name: "José", games, time: 5 });
  shelf.write("handed", key, "line");
  expect(new WorkStore(shelf).latest(now)).toMatchObject({
    name: "José",
    ended: { "4x13x4_1": true },
  });
  const work = tab(shelf, workState("new", "jose", { [key]: 5 }));
  expect([writers(work, now), work.isDue(now)]).toEqual([["new"], false]);
});
