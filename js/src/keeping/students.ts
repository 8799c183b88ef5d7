/** What an assignment and a worksheet share in keeping each student's work. */
import type { Shelf } from "./shelf";

/** A name typed again may differ in case, spacing or word order. */
export function studentKey(task: string, name: string): string {
  const words = name.normalize().toLowerCase().replaceAll("ё", "е").trim().split(/\s+/);
  return `${task}.${words.sort().join(" ")}`;
}

let hasAsked = false;

/** Safari clears a site's storage after some days, unless it is asked not to. */
export function askToPersist(): void {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

export function noteHandedIn(shelf: Shelf, key: string, line: string): void {
  shelf.write("handed", key, line);
  dispatchEvent(new CustomEvent("sirtommy-handed-in", { detail: line }));
}

export function isHandedIn(shelf: Shelf, key: string, line: string): boolean {
  return shelf.readOne("handed", key) === line;
}
