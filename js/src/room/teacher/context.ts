/** What each part of a teacher's view is given, and the controls that they share. */
import { html, nothing } from "lit-html";
import type { Words } from "../../text";
import type { Action, Snapshot } from "../protocol";

export interface Local {
  /** The desk's open drawer. */
  panel: "set" | "class" | "activities" | "close" | null;
  seat: string | null;
  column: number | null;
}

export interface Context {
  readonly state: Snapshot;
  readonly words: Words;
  readonly local: Local;
  send(action: Action): void;
  change(local: Partial<Local>): void;
}

/** `name` is also the key of its usual label. */
export function button(
  context: Context,
  name: string,
  does: Action | (() => void),
  primary = false,
  label = context.words.say(`room.${name}`),
) {
  // A second click would land on the button that has taken this one's place.
  const press = ({ detail }: MouseEvent) =>
    detail < 2 && (typeof does === "function" ? does() : context.send(does));
  return html`<button type="button" class="st-button" data-name=${name} ?data-primary=${primary}
    @click=${press}>${label}</button>`;
}

/** The projector's own window has no controls. */
export const mayAct = ({ desk, ended }: Snapshot) => Boolean(desk && !ended);

export const step = (context: Context, name: string, to: string, label?: string) =>
  mayAct(context.state) ? button(context, name, { type: "step", to }, false, label) : nothing;

/** Hands a form's fields to `use`, by their names. */
export const submitted =
  (use: (fields: Record<string, string>) => void) => (event: SubmitEvent) => {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    use(Object.fromEntries(data) as Record<string, string>);
  };

export const seated = ({ people }: Snapshot) => people.filter((each) => !each.removed);

/** How many of the class have done something, in words and as a card for each. */
export function turnout({ state, words }: Context, key: string, count: number) {
  const of = seated(state).length;
  return html`<div class="st-room-turnout">
    <b role="status">${words.say(key, { count, of })}</b>
    <div aria-hidden="true" ?data-many=${of > 60}>
      ${Array.from({ length: of }, (_, at) => html`<i ?data-on=${at < count}></i>`)}
    </div>
  </div>`;
}

export const footer = (...parts: unknown[]) => html`<div class="st-room-foot">${parts}</div>`;
