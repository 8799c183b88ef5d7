/** The tally that lasts across visits. It adds up the results that Python gives. */
import type { Status } from "../table/protocol";
import { hasFields, type Shelf } from "./shelf";

interface Result {
  status: Status;
  time: number;
}

export function noteResult(shelf: Shelf, deal: string, status: Status, time: number): void {
  const known = shelf.readOne("result", deal);
  if (!isResult(known) || known.status === "playing") shelf.write("result", deal, { status, time });
}

/** A deal left midway is played and not won. The one that is being played does not count yet. */
export function tallyOf(shelf: Shelf, inPlay: string | null) {
  const results = [...shelf.read("result", isResult)]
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

function isResult(entry: unknown): entry is Result {
  return hasFields(entry, { status: "string", time: "number" });
}
