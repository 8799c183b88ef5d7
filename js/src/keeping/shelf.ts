/** The browser's storage, made safe to use: nothing here throws, whatever state it is in. */

const VERSION = "sirtommy.1.";

/** Tables on one page hear of each other's writes by this event, and other tabs by "storage". */
export const WRITTEN = "sirtommy-written";

export class Shelf {
  /** What could not be stored. It lasts as long as the page. */
  private readonly unsaved = new Map<string, unknown>();

  /** On a shared computer the site gives each student a desk, whose entries are kept apart. */
  private readonly prefix: string;

  constructor(private readonly storage: () => Storage = () => localStorage) {
    const desk = this.get(`${VERSION}desk`);
    this.prefix = desk && typeof desk === "string" ? `${VERSION}desk.${desk}.` : VERSION;
  }

  get failing(): boolean {
    return this.unsaved.size > 0;
  }

  /** Every entry of one kind that is whole, by its name. Only the wanted ones are parsed. */
  read<Entry>(
    kind: string,
    isWhole: (entry: unknown) => entry is Entry,
    isWanted = (_name: string) => true,
  ): Map<string, Entry> {
    const prefix = `${this.prefix}${kind}.`;
    const entries = new Map<string, Entry>();
    for (const key of this.keys(kind)) {
      const name = key.slice(prefix.length);
      const entry = isWanted(name) ? this.get(key) : null;
      if (isWhole(entry)) entries.set(name, entry);
    }
    return entries;
  }

  readOne(kind: string, name: string): unknown {
    return this.get(`${this.prefix}${kind}.${name}`);
  }

  /** Each entry has a key of its own, so two tabs never overwrite each other's. */
  write(kind: string, name: string, entry: unknown): void {
    const key = `${this.prefix}${kind}.${name}`;
    try {
      this.storage().setItem(key, JSON.stringify(entry));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, entry);
    }
  }

  remove(kind: string, name: string): void {
    this.removeKey(`${this.prefix}${kind}.${name}`);
  }

  clear(kind: string): void {
    for (const key of this.keys(kind)) this.removeKey(key);
  }

  private keys(kind: string): string[] {
    const keys = new Set([...this.storedKeys(), ...this.unsaved.keys()]);
    return [...keys].filter((key) => key.startsWith(`${this.prefix}${kind}.`));
  }

  private get(key: string): unknown {
    try {
      return this.unsaved.get(key) ?? JSON.parse(this.storage().getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  private removeKey(key: string): void {
    this.unsaved.delete(key);
    try {
      this.storage().removeItem(key);
    } catch {
      // Blocked storage holds nothing to remove.
    }
  }

  private storedKeys(): string[] {
    try {
      return Object.keys(this.storage());
    } catch {
      return [];
    }
  }
}

/** Whether something that was read has these fields, each of one of the types named. */
export function hasFields(entry: unknown, fields: Record<string, string>): boolean {
  if (typeof entry !== "object" || entry === null) return false;
  return Object.entries(fields).every(([name, types]) => {
    const value = (entry as Record<string, unknown>)[name];
    return types.split(" ").includes(value === null ? "null" : typeof value);
  });
}
