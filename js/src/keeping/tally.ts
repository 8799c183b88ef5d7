/** The tally that lasts across visits. A deal counts once, by its first ending. */
import type { Status } from "../link/protocol";
import { hasFields, type Shelf } from "./shelf";

interface Result {
  status: Status;
  time: number;
}

export function noteResult(shelf: Shelf, deal: string, status: Status, time: number): void {
  const known = shelf.readOne("result", deal);
  if (!isResult(known) || known.status === "playing") shelf.write("result", deal, { status, time });
}

/** A game left midway is played and not won, unless it is the latest, which may yet go on. */
export function tallyOf(shelf: Shelf) {
  const results = [...shelf.read("result", isResult).values()].sort((a, b) => a.time - b.time);
  if (results.at(-1)?.status === "playing") results.pop();
  const tally = { played: results.length, won: 0, streak: 0, best: 0 };
  for (const { status } of results) {
    if (status === "won") tally.won += 1;
    tally.streak = status === "won" ? tally.streak + 1 : 0;
    tally.best = Math.max(tally.best, tally.streak);
  }
  return tally;
}

function isResult(entry: unknown): entry is Result {
  return hasFields(entry, { status: "string", time: "number" });
}
