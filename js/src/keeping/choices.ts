/** The language and the switches that the player chose, which later tables start with. */
import type { SetAction, Settings } from "../table/protocol";
import type { Shelf } from "./shelf";

export function noteChoice(shelf: Shelf, { name, value }: SetAction): void {
  if (name !== "panel") shelf.write("setting", name, value);
}

/** What brings back the player's choices, where the table's own cell has made none. */
export function recalled(shelf: Shelf, settings: Settings): SetAction[] {
  return settings.unchosen.flatMap((name) => {
    const value = shelf.readOne("setting", name);
    const isWhole = typeof value === (name === "language" ? "string" : "boolean");
    const differs = value !== settings[name as keyof Settings];
    return isWhole && differs ? [{ type: "recall", name, value: value as string | boolean }] : [];
  });
}
