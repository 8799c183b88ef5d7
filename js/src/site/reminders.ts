/** Each student's work that was begun in this browser, and whether its latest line was handed in. */
import { hasFields, Shelf } from "../keeping/shelf";

export interface Reminder {
  address: string;
  title: string;
  name: string;
  line: string;
  time: number;
}

const shelf = new Shelf();

/** The latest first. */
export function begun(): Reminder[] {
  const home = new URL(".", location.href).href; // other sites may share this host
  return [...shelf.read("begun", isReminder).values()]
    .filter(({ address }) => address.startsWith(home))
    .sort((a, b) => b.time - a.time);
}

export function notHandedIn(): Reminder[] {
  return begun().filter(({ line }) => !wasHandedIn(line));
}

export function wasHandedIn(line: unknown): boolean {
  const lines = shelf.read("handed", (entry) => typeof entry === "string");
  return [...lines.values()].some((each) => each === line);
}

/** `names` are those that this work is stored under. Any other has been corrected or respelled. */
export function noteLine(title: string, name: string, line: string, names: string[]): void {
  const address = here();
  const own = `${address}.${name}`;
  for (const [key, each] of shelf.read("begun", isReminder)) {
    const isOutdated = each.name === name || !names.includes(each.name);
    if (each.address === address && key !== own && isOutdated) shelf.remove("begun", key);
  }
  const known = shelf.readOne("begun", own);
  if (isReminder(known) && known.line === line) return;
  shelf.write("begun", own, { address, title, name, line, time: Date.now() });
}

function isReminder(entry: unknown): entry is Reminder {
  return hasFields(entry, { address: "string", title: "string", name: "string", line: "string" });
}

function here(): string {
  return location.origin + location.pathname + location.hash;
}
