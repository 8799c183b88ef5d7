/** The tally that lasts across visits. It adds up the results that Python gives. */
import type { KeptGame, Result } from "../table/protocol";
import { hasFields, type Shelf } from "./shelf";

interface StoredResult {
  status: Result;
  time: number;
}

/** A deal's first ending stands. Says whether this game is only practice, which does not count. */
export function noteResult(
  shelf: Shelf,
  { deal, result, status }: KeptGame,
  time: number,
): boolean {
  if (!deal || !result) return false;
  const known = shelf.readOne("result", deal);
  if (isResult(known) && known.status !== "playing") return true;
  // The table may not know that the deal was begun on an earlier one.
  const counted = result === "shown" && isResult(known) ? "lost" : result;
  shelf.write("result", deal, { status: counted, time });
  return result !== status;
}

/** A deal left midway is played and not won. The one that is being played does not count yet. */
export function tallyOf(shelf: Shelf, inPlay: string | null) {
  const results = [...shelf.read("result", isResult)]
    .filter(([, { status }]) => status !== "shown")
    .filter(([deal, { status }]) => deal !== inPlay || status !== "playing")
    .map(([, result]) => result)
    .sort((a, b) => a.time - b.time);
  const tally = { played: results.length, won: 0, streak: 0, best: 0 };
  if (results.at(-1)?.status === "playing") results.pop(); // it may yet go on with the run of wins
  for (const { status } of results) {
    if (status === "won") tally.won += 1;
    tally.streak = status === "won" ? tally.streak + 1 : 0;
    tally.best = Math.max(tally.best, tally.streak);
  }
  return tally;
}

function isResult(entry: unknown): entry is StoredResult {
  return hasFields(entry, { status: "string", time: "number" });
}
