/**
 * Each student's work on a worksheet, kept in the browser after every step. Two tabs each store a
 * copy of their own, and a copy is dropped only when Python has merged it into another.
 */
import { hasFields, type Shelf } from "../keeping/shelf";
import { askToPersist, isHandedIn, noteHandedIn, studentKey } from "../keeping/students";
import { progress } from "./progress";
import type { Copy, Keeping, Snapshot } from "./protocol";

export interface StoredSheet {
  sheet: string;
  name: string;
  copies: Copy[];
  done: number;
  total: number;
  time: number;
}

export class SheetStore {
  private told: string | undefined;

  constructor(private readonly shelf: Shelf) {}

  get failing(): boolean {
    return this.shelf.failing;
  }

  /** The first snapshot is only noted, since it may come from a saved notebook. */
  follow(state: Snapshot): boolean {
    const { id, name, keeping } = state;
    const before = this.told;
    this.told = JSON.stringify([name, keeping?.copy.writer, keeping?.copy.revision]);
    if (!before || before === this.told || !name || !keeping) return false;
    const key = studentKey(id, name);
    const copies = [...this.unmerged(state), keeping.copy];
    const { done, total } = progress(state);
    const entry: StoredSheet = { sheet: id, name, copies, done, total, time: Date.now() };
    this.shelf.write("sheet", key, entry);
    askToPersist();
    const former = keeping.formerName;
    if (former && studentKey(id, former) !== key && !this.failing) {
      const copies = this.of(id, former)?.copies ?? [];
      if (copies.every((copy) => holds(keeping, copy))) {
        this.shelf.remove("sheet", studentKey(id, former));
      }
    }
    return true;
  }

  /** What another tab has stored for this student, and Python has not yet seen. */
  unmerged({ id, name, keeping }: Snapshot): Copy[] {
    if (!name || !keeping) return [];
    return this.of(id, name)?.copies.filter((copy) => !holds(keeping, copy)) ?? [];
  }

  of(id: string, name: string): StoredSheet | undefined {
    const entry = this.shelf.readOne("sheet", studentKey(id, name));
    return isSheet(entry) ? entry : undefined;
  }

  latest(id: string): StoredSheet | undefined {
    const all = [...this.shelf.read("sheet", isSheet).values()];
    return all.filter(({ sheet }) => sheet === id).sort((a, b) => b.time - a.time)[0];
  }

  /** By part, what the student has typed and not yet sent. */
  drafts({ id, name, keeping }: Snapshot): Record<number, string> {
    const entry = name && keeping ? this.shelf.readOne("draft", studentKey(id, name)) : null;
    const pairs = Object.entries(entry ?? {});
    return Object.fromEntries(pairs.filter(([, typed]) => typeof typed === "string"));
  }

  keepDrafts({ id, name, keeping }: Snapshot, drafts: Record<number, string>): void {
    if (name && keeping) this.shelf.write("draft", studentKey(id, name), drafts);
  }

  noteHandedIn({ id, name, line }: Snapshot): void {
    if (name && line) noteHandedIn(this.shelf, studentKey(id, name), line);
  }

  isDue({ id, name, line }: Snapshot): boolean {
    return Boolean(name && line && !isHandedIn(this.shelf, studentKey(id, name), line));
  }
}

function holds({ copy, absorbed }: Keeping, { writer, revision }: Copy): boolean {
  return writer === copy.writer || revision <= (absorbed[writer] ?? -1);
}

function isSheet(entry: unknown): entry is StoredSheet {
  if (!hasFields(entry, { sheet: "string", name: "string", time: "number" })) return false;
  const { copies } = entry as StoredSheet;
  const fields = { writer: "string", revision: "number" };
  return Array.isArray(copies) && copies.every((copy) => hasFields(copy, fields));
}
