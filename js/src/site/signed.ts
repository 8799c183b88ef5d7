/**
 * Who is signed in to this tab. Whoever opens a link, or comes back to it, may be another student.
 * So only a reload signs anybody in again, and only until they have handed in.
 */
import { Shelf } from "../keeping/shelf";
import { WorkStore } from "../keeping/work";
import type { Snapshot as SheetSnapshot } from "../sheet/protocol";
import type { Snapshot as TableSnapshot } from "../table/protocol";
import { noteLine, wasHandedIn } from "./reminders";

export type Snapshot = SheetSnapshot | TableSnapshot;

/** A browser takes opening the address that it already shows for a reload, so this changes it. */
const BEGUN = "?begun";

export class Signed {
  private readonly beforeReload = isReload() ? history.state : null;
  private student: { name: string; line: string | null } | null = null;

  constructor() {
    const startAgain = () => {
      document.documentElement.style.visibility = "hidden";
      history.replaceState(null, "");
      location.reload();
    };
    // A link that differs from this page only after its "#", or not at all, loads nothing.
    addEventListener("popstate", startAgain);
    addEventListener("pageshow", ({ persisted }) => persisted && this.student && startAgain());
    if (!isReload()) history.replaceState(null, "");
  }

  /** Whether to bring back the latest work, which must not be that of a student in another tab. */
  resumes(state: Snapshot): boolean {
    const latest = storedFor(state).at(-1);
    const { name, line } = this.beforeReload ?? {};
    return Boolean(latest && latest.name === name && !wasHandedIn(line));
  }

  follow(state: Snapshot, title: string): void {
    const { name, line = null } = workStateOf(state) ?? {};
    const before = this.student;
    if (name === before?.name ? line === before?.line : !name && !before) return;
    const names = storedFor(state).map((each) => each.name);
    if (name && line) noteLine(title, name, line, names);
    this.student = name ? { name, line } : null;
    history.replaceState(this.student, "", BEGUN + location.hash);
  }
}

function workStateOf(state: Snapshot) {
  return state.kind === "sheet" ? state : state.assignment;
}

function storedFor(state: Snapshot) {
  const workState = workStateOf(state);
  return workState ? new WorkStore(new Shelf()).all(workState) : [];
}

function isReload(): boolean {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return visit?.type === "reload";
}
