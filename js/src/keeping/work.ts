/** Each student's work on an assignment, kept in the browser after every move. */
import type { Assignment, SignAction } from "../table/protocol";
import { hasFields, type Shelf } from "./shelf";
import { askToPersist, isHandedIn, noteHandedIn, studentKey } from "./students";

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
    this.shelf.write("work", studentKey(now.id, now.name), work);
    askToPersist();
    const oldKey = isNewName && now.formerName && studentKey(now.id, now.formerName);
    if (oldKey && oldKey !== studentKey(now.id, now.name) && !this.shelf.failing) {
      this.shelf.remove("work", oldKey);
    }
  }

  of(assignment: Assignment, name: string): StoredWork | undefined {
    const entry = this.shelf.readOne("work", studentKey(assignment.id, name));
    return isWork(entry) ? entry : undefined;
  }

  noteHandedIn({ id, name, line }: Assignment): void {
    if (name && line) noteHandedIn(this.shelf, studentKey(id, name), line);
  }

  isDue({ id, name, line }: Assignment): boolean {
    return Boolean(name && line && !isHandedIn(this.shelf, studentKey(id, name), line));
  }

  latest({ id }: Assignment): StoredWork | undefined {
    const all = [...this.shelf.read("work", isWork).values()];
    return all.filter(({ assignment }) => assignment === id).sort((a, b) => b.time - a.time)[0];
  }
}

export function signing(name: string, work?: StoredWork): SignAction {
  const kept = Object.values(work?.games ?? {});
  return { type: "sign", name, games: kept.map(({ record, redo = null }) => ({ record, redo })) };
}

function isWork(entry: unknown): entry is StoredWork {
  const fields = { assignment: "string", name: "string", games: "object", time: "number" };
  if (!hasFields(entry, fields)) return false;
  const games = Object.values((entry as StoredWork).games);
  return games.every((game) => hasFields(game, { record: "string", done: "boolean" }));
}
