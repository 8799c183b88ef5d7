/**
 * Each student's work on a worksheet or an assignment, kept in the browser after every step. Each
 * tab stores a copy of its own, and a copy is dropped only when Python has merged it into another.
 * Python alone says whose a copy is, and which try counts.
 */
import type { Copy, Keeping, StudentWork } from "../link/protocol";
import { hasFields, type Shelf } from "./shelf";

/** A worksheet counts its answered questions, and an assignment lists its games. */
interface Progress {
  done?: number;
  total?: number;
  ended?: Record<string, boolean>;
}

export interface WorkState extends StudentWork, Progress {
  formerId?: string;
}

export interface StoredWork extends Progress {
  sheet: string;
  name: string;
  copies: Copy[];
  time: number;
}

/** An earlier release stored an assignment like this, under the kind "work". */
interface OlderWork {
  assignment: string;
  name: string;
  games: Record<string, { done: boolean }>;
  time: number;
}

type Found = StoredWork & { kind: "sheet" | "work"; key: string };

let hasAskedToPersist = false;

export class WorkStore {
  private told: string | undefined;

  constructor(private readonly shelf: Shelf) {}

  get failing(): boolean {
    return this.shelf.failing;
  }

  /** Says whether it wrote. The first snapshot is only noted: it may come from a saved notebook. */
  follow(workState: WorkState): boolean {
    const { id, formerId, name, keeping, done, total, ended } = workState;
    const before = this.told;
    this.told = JSON.stringify([name, keeping?.copy.writer, keeping?.copy.revision]);
    if (!before || before === this.told || !name || !keeping) return false;
    const key = keyOf(id, keeping);
    const stored = this.found(workState, (it) =>
      [id, formerId].some((by) => it.startsWith(`${by}.`)),
    );
    const own = stored.find((each) => each.kind === "sheet" && each.key === key);
    const copies = [...(own?.copies.filter((copy) => !holds(keeping, copy)) ?? []), keeping.copy];
    const entry: StoredWork = { sheet: id, name, copies, done, total, ended, time: Date.now() };
    this.shelf.write("sheet", key, entry);
    for (const other of this.failing ? [] : stored) {
      if (other !== own && other.copies.every((copy) => holds(keeping, copy))) {
        this.replace(other, key);
      }
    }
    // Safari clears a site's storage after some days, unless it is asked not to.
    if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    hasAskedToPersist = true;
    return true;
  }

  /** Every student's, the oldest first. It includes other assignments that share a deal. */
  all(workState: WorkState): StoredWork[] {
    return this.found(workState);
  }

  latest(workState: WorkState): StoredWork | undefined {
    return this.all(workState).at(-1);
  }

  /** What another tab has stored for this student, and Python has not yet seen. */
  unmerged(workState: WorkState): Copy[] {
    const { keeping } = workState;
    if (!keeping) return [];
    return this.found(workState, (key) => key.endsWith(`.${keeping.student}`))
      .flatMap(({ copies }) => copies)
      .filter((copy) => !holds(keeping, copy));
  }

  noteHandedIn({ id, keeping, line }: WorkState): void {
    if (keeping && line) this.shelf.write("handed", keyOf(id, keeping), line);
  }

  isDue({ id, keeping, line }: WorkState): boolean {
    return Boolean(keeping && line && this.shelf.readOne("handed", keyOf(id, keeping)) !== line);
  }

  private found(
    { id, formerId, ended = {} }: WorkState,
    isWanted?: (key: string) => boolean,
  ): Found[] {
    const all = [
      ...[...this.shelf.read("work", isOlderWork, isWanted)].map(fromOlder),
      ...[...this.shelf.read("sheet", isWork, isWanted)].map(
        ([key, entry]): Found => ({ ...entry, kind: "sheet", key }),
      ),
    ];
    const sharesADeal = (entry: Found) => Object.keys(entry.ended ?? {}).some((it) => it in ended);
    return all
      .filter((entry) => entry.sheet === id || entry.sheet === formerId || sharesADeal(entry))
      .sort((a, b) => a.time - b.time);
  }

  /** What was stored beside an entry follows it to the key that now holds its work. */
  private replace(old: Found, key: string): void {
    for (const kind of old.key === key ? [] : ["draft", "handed"]) {
      const beside = this.shelf.readOne(kind, old.key);
      if (beside && !this.shelf.readOne(kind, key)) this.shelf.write(kind, key, beside);
      if (!this.failing) this.shelf.remove(kind, old.key);
    }
    this.shelf.remove(old.kind, old.key);
  }
}

export function keyOf(id: string, { student }: Keeping): string {
  return `${id}.${student}`;
}

function holds({ copy, absorbed }: Keeping, { writer, revision }: Copy): boolean {
  return writer === copy.writer || revision <= (absorbed[writer] ?? -1);
}

function fromOlder([key, work]: [string, OlderWork]): Found {
  const { assignment, name, games, time } = work;
  const [rules] = assignment.split("_");
  const ended = Object.entries(games).map(([deal, game]) => [`${rules}_${deal}`, game?.done]);
  const copies = [{ writer: key, revision: time, work }];
  const stored = { sheet: assignment, name, copies, ended: Object.fromEntries(ended), time };
  return { ...stored, kind: "work", key };
}

function isOlderWork(entry: unknown): entry is OlderWork {
  return hasFields(entry, {
    assignment: "string",
    name: "string",
    games: "object",
    time: "number",
  });
}

function isWork(entry: unknown): entry is StoredWork {
  if (!hasFields(entry, { sheet: "string", name: "string", time: "number" })) return false;
  const { copies } = entry as StoredWork;
  const fields = { writer: "string", revision: "number" };
  return Array.isArray(copies) && copies.every((copy) => hasFields(copy, fields));
}
