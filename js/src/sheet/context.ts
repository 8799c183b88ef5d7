import { html } from "lit-html";
import type { Words } from "../text";
import type { SheetLink } from "./link";
import type { Snapshot } from "./protocol";

/** What one view of a worksheet knows that Python need not. */
export interface Local {
  /** By part, what is in an answer box and has not been sent. */
  drafts: Record<number, string>;
  /** The part whose answer box was last in use, and whether it wants letters on a phone. */
  typing: { part: number; letters: boolean } | null;
  /** The line that was just asked for, and whether it reached the clipboard. */
  handedIn: { line: string; done: boolean } | null;
  renaming: "no" | "yes" | "which" | "taken";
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

/** An unavailable button stays focusable, so that the focus survives its last use. */
export function button(
  name: string,
  text: string,
  press: () => void,
  { primary = false, enabled = true } = {},
) {
  return html`<button type="button" class="st-button" data-name=${name} ?data-primary=${primary}
    aria-disabled=${!enabled} @click=${() => enabled && press()}>${text}</button>`;
}
