/** The pages' language, which is the one that the tables remember too. */
import { Shelf } from "../keeping/shelf";
import type { Param } from "../link/protocol";
import { Words } from "../text";
import { config } from "./config";

const shelf = new Shelf();
let words = new Words("en");

export function language(): string {
  return words.language;
}

export function say(key: string, params?: Record<string, Param>): string {
  return words.say(key, params);
}

/** Speak the language asked for, or else the chosen one, or else the browser's. */
export function speak(asked?: string | null): void {
  const wishes = [asked, shelf.readOne("setting", "language"), ...navigator.languages];
  const codes = wishes.map((wish) => String(wish).toLowerCase().split("-")[0] ?? "");
  const found = codes.find((code) => config.languages.includes(code));
  words = new Words(found ?? config.languages[0] ?? "en");
  if (document.documentElement.lang !== language()) document.documentElement.lang = language();
}

export function choose(language: string): void {
  shelf.write("setting", "language", language);
  speak(language);
}
