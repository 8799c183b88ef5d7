/** Each student's work on an assignment, kept in the browser after every move. */
import type { Assignment } from "../link/protocol";
import { hasFields, type Shelf } from "./shelf";

export interface StoredWork {
  assignment: string;
  name: string;
  /** By deal. */
  games: Record<string, { record: string; redo?: string | null; done: boolean }>;
  time: number;
}

export class Work {
  private told: Assignment | null | undefined;

  constructor(private readonly shelf: Shelf) {}

  /** As with other games, the first snapshot is only noted, and only a change is written. */
  follow(now: Assignment | null): void {
    const before = this.told;
    this.told = now;
    if (!before || !now?.name) return;
    const isNewName = before.name !== now.name;
    const changed = now.deals.filter((deal, at) => deal.record !== before.deals[at]?.record);
    if (!isNewName && !changed.length) return;
    const games = { ...this.of(now, now.name)?.games };
    for (const { deal, record, redo, status } of isNewName ? now.deals : changed) {
      // A second tab must not undo a deal that was finished in the first.
      if (record && !games[deal]?.done) games[deal] = { record, redo, done: status !== "playing" };
    }
    const work: StoredWork = { assignment: now.id, name: now.name, games, time: Date.now() };
    this.shelf.write("work", keyOf(now, now.name), work);
    const oldKey = isNewName && now.formerName && keyOf(now, now.formerName);
    if (oldKey && oldKey !== keyOf(now, now.name) && !this.shelf.failing) {
      this.shelf.remove("work", oldKey);
    }
  }

  of(assignment: Assignment, name: string): StoredWork | undefined {
    const entry = this.shelf.readOne("work", keyOf(assignment, name));
    return isWork(entry) ? entry : undefined;
  }

  latest({ id }: Assignment): StoredWork | undefined {
    const all = [...this.shelf.read("work", isWork).values()];
    return all.filter(({ assignment }) => assignment === id).sort((a, b) => b.time - a.time)[0];
  }
}

/** A name typed again may differ in case, spacing or word order. */
function keyOf({ id }: Assignment, name: string): string {
  const words = name.normalize().toLowerCase().replaceAll("ё", "е").trim().split(/\s+/);
  return `${id}.${words.sort().join(" ")}`;
}

function isWork(entry: unknown): entry is StoredWork {
  const fields = { assignment: "string", name: "string", games: "object", time: "number" };
  if (!hasFields(entry, fields)) return false;
  const games = Object.values((entry as StoredWork).games);
  return games.every((game) => hasFields(game, { record: "string", done: "boolean" }));
}
