import type { StudentLocal } from "../panels/student";
import type { Words } from "../text";
import type { SheetLink } from "./link";
import type { Snapshot } from "./protocol";

/** What one view of a worksheet knows that Python need not. */
export interface Local extends StudentLocal {
  /** By part, what is in an answer box and has not been sent. */
  drafts: Record<string, string>;
  /** The part whose answer box was last in use, and whether it wants letters on a phone. */
  typing: { part: string; letters: boolean } | null;
}

export interface Context {
  /** Makes the ids in this view unique on the page. */
  readonly id: string;
  readonly root: HTMLElement;
  readonly link: SheetLink;
  readonly state: Snapshot;
  readonly words: Words;
  readonly local: Local;
  change(local: Partial<Local>): void;
}
