/** Work that was begun in this browser, and whether its latest line was handed in. */
import { hasFields, Shelf } from "../keeping/shelf";

export interface Reminder {
  address: string;
  title: string;
  name: string;
  line: string;
  handedIn: string | null;
  time: number;
}

const shelf = new Shelf();

function all(): Map<string, Reminder> {
  const fields = { address: "string", title: "string", name: "string", line: "string" };
  const isWhole = (entry: unknown): entry is Reminder => hasFields(entry, fields);
  const home = new URL(".", location.href).href; // other sites may share this host
  return new Map([...shelf.read("begun", isWhole)].filter(([key]) => key.startsWith(home)));
}

/** The latest first. */
export function begun(): Reminder[] {
  return [...all().values()].sort((a, b) => b.time - a.time);
}

export function notHandedIn(): Reminder[] {
  return begun().filter(({ line, handedIn }) => line !== handedIn);
}

export function noteLine(title: string, name: string, line: string): void {
  const address = here();
  const known = all().get(address);
  if (known?.line === line) return;
  const handedIn = known?.handedIn ?? null;
  shelf.write("begun", address, { address, title, name, line, handedIn, time: Date.now() });
}

export function noteHandedIn(line: string): void {
  const known = all().get(here());
  if (known) shelf.write("begun", here(), { ...known, handedIn: line });
}

function here(): string {
  return location.origin + location.pathname + location.hash;
}
