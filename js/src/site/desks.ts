/**
 * A shared computer has a desk for each student. Games, answers and notebooks are stored under
 * the desk's name, so handing the computer over moves nothing and can lose nothing.
 */
import { hasFields, Shelf } from "../keeping/shelf";

export interface Desk {
  id: string;
  name: string;
  time: number;
}

// These belong to no desk. Every `Shelf` reads the first.
const CURRENT = "sirtommy.1.desk";
const OWNER = "sirtommy.1.owner.";
const SITTING = "sirtommy.1.sitting";

export function currentDesk(): string {
  const id = read(CURRENT);
  return typeof id === "string" ? id : "";
}

/** It changes at every handing over, even to a desk that was used before. */
function sitting(): unknown {
  return read(SITTING);
}

export function desks(): Desk[] {
  const fields = { id: "string", name: "string", time: "number" };
  const all = attempt(() => Object.keys(localStorage)) ?? [];
  return all
    .filter((key) => key.startsWith(OWNER))
    .map(read)
    .filter((entry): entry is Desk => hasFields(entry, fields))
    .sort((a, b) => a.name.localeCompare(b.name) || a.time - b.time);
}

/** The first desk may hold notebooks from before there were desks. */
export function isUsed(): boolean {
  return currentDesk() === "" || new Shelf().readOne("site", "used") === true;
}

export function noteUse(): void {
  new Shelf().write("site", "used", true);
}

/** `next` is a desk that was left before, or null for a clean one. False if nothing can be stored. */
export function handOver(owner: string, next: string | null): boolean {
  const id = currentDesk();
  const done = attempt(() => {
    if (owner)
      localStorage.setItem(OWNER + id, JSON.stringify({ id, name: owner, time: Date.now() }));
    const fresh = Math.random().toString(36).slice(2);
    localStorage.setItem(SITTING, JSON.stringify(fresh));
    localStorage.setItem(CURRENT, JSON.stringify(next ?? fresh));
    return true;
  });
  return done === true;
}

/** Another tab, or the Back button, would still show the last student's work. */
export function leaveWhenHandedOver(home: string, first = async () => {}): void {
  const own = [currentDesk(), sitting()].join();
  const check = async () => {
    if ([currentDesk(), sitting()].join() === own) return;
    document.documentElement.style.visibility = "hidden";
    await first();
    location.replace(home);
  };
  for (const name of ["storage", "pageshow"]) addEventListener(name, check);
}

/** A tab holds the teacher's answers and class list, and a desk has no password to guard them. */
export function emptyTabIfHandedOver(): void {
  const tab = new Shelf(() => sessionStorage);
  if (tab.readOne("site", "sitting") === sitting()) return;
  tab.clear("site");
  tab.write("site", "sitting", sitting());
}

/** Marks this step of the tab's history. False if it was marked before the last handing over. */
export function claimVisit(): boolean {
  if (!history.state) history.replaceState({ sitting: sitting() }, "");
  return history.state.sitting === sitting();
}

function read(key: string): unknown {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"));
}

/** Storage may be blocked, full or damaged. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
