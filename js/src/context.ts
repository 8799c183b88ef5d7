import type { Autoplay } from "./input/autoplay";
import type { Message } from "./link/protocol";
import type { StudentLocal } from "./panels/student";
import type { Geometry } from "./table/geometry";
import type { TableLink } from "./table/link";
import type { Snapshot } from "./table/protocol";
import type { Spot } from "./table/spots";
import type { Words } from "./text";

/** What one view knows that Python need not. */
export interface Local extends StudentLocal {
  menu: "deal" | "more" | null;
  /** Whether the deal menu is asking "Forget all games?". */
  forgetting: boolean;
  /** The spot under the pointer, or under a dragged card. */
  pointed: Spot | null;
  /** The sentence under the pointer or the focus, whose cards are marked. */
  studied: Message | null;
  /** The term whose meaning is open. */
  term: string | null;
  /** The card of a pile that is being read aloud, counted from the top. */
  reading: { pile: number; depth: number } | null;
  /** A record that was just asked for, and whether it reached the clipboard. */
  copied: { record: string; done: boolean; sent: number } | null;
}

/** All that drawing and input are given. */
export interface Context {
  readonly root: HTMLElement;
  readonly link: TableLink;
  readonly state: Snapshot;
  readonly words: Words;
  readonly geometry: Geometry;
  readonly local: Local;
  readonly autoplay: Autoplay;
  change(local: Partial<Local>): void;
  announce(text: string): void;
}
