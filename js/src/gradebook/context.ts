import { html } from "lit-html";
import type { Words } from "../text";
import type { GradebookLink } from "./link";
import type { Action, Contents, Snapshot } from "./protocol";

export type Tab = "mark" | "class" | "add";

/** What one view of a gradebook knows that Python need not. */
export interface Local {
  tab: Tab;
  /** The open question, the group that the keys act on, and the groups that are ticked. */
  question: string | null;
  row: string | null;
  ticked: string[];
  /** The open question's groups in the order first seen, so that a new answer moves none. */
  order: string[];
  /** The group whose comment is being typed, or else "key". */
  editing: string | null;
  /** Whether the class's tab shows one piece by its questions, and the cell in use there. */
  isGrid: boolean;
  cell: { student: string; question: string } | null;
  pasted: Record<"collect" | "roster", string>;
  /** What was pasted is cleared once this action has been carried out. */
  adding: { what: "collect" | "roster"; seq: number } | null;
}

export interface Context {
  readonly root: HTMLElement;
  readonly link: GradebookLink;
  readonly state: Snapshot;
  readonly contents: Contents;
  readonly words: Words;
  readonly local: Local;
  /** `focus` is a selector for what takes the focus once it is drawn. */
  change(local: Partial<Local>, focus?: string): void;
}

export function button(
  { link, words }: Context,
  name: string,
  press: Action | (() => void),
  { primary = false, text = words.say(`screen.${name}`) } = {},
) {
  return html`<button type="button" class="st-button" data-name=${name} ?data-primary=${primary}
    @click=${() => (typeof press === "function" ? press() : link.send(press))}>${text}</button>`;
}

export function shownPoints({ words }: Context, points: number | null): string {
  const digits = points === null ? "" : String(Math.round(points * 100) / 100);
  return digits.replace(".", words.say("number.point"));
}

/** What cannot be a question's points stays text, which Python refuses in its own words. */
export function typedPoints(text: string, worth: number): number | string | null {
  const typed = text.trim();
  if (!typed) return null;
  const points = Number(typed.replace(",", "."));
  return /^[\d.,]+$/.test(typed) && points <= worth ? points : typed;
}

export function badge({ words }: Context, count: number) {
  const label = words.say("screen.waiting", { count });
  return html`<b class="st-waiting" role="img" aria-label=${label} title=${label} ?hidden=${!count}>${count}</b>`;
}

export function meter(share: number | null) {
  return html`<span class="st-share" ?hidden=${share === null}><i style="width:${100 * (share ?? 0)}%"></i></span>`;
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

export function waitingIn(things: Array<{ waiting: number }>): number {
  return sum(things.map(({ waiting }) => waiting));
}

/** Show one question's answers, with the keys ready on them. */
export function openQuestion(context: Context, piece: string, question: string | null): void {
  if (piece !== context.contents.opened) context.link.send({ type: "open", piece });
  const fresh = { row: null, ticked: [], order: [], editing: null };
  context.change({ tab: "mark", question, ...fresh }, "[data-cursor]");
}
