/** The few kinds of control that every panel is made of. */
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Context } from "../context";
import type { Action, Settings } from "../table/protocol";

interface Options {
  /** Shown as unavailable, yet still focusable, so that focus survives its last use. */
  enabled?: boolean;
  /** Quick clicks are meant, as on Undo, and are not one double-click. */
  repeatable?: boolean;
  primary?: boolean;
  /** The catalogue's name for the label, when it is not the button's own. */
  label?: string;
  /** A label that is not in the catalogue as it stands. */
  text?: unknown;
  keepsMenu?: boolean;
}

/** `name` is the label's key among the catalogue's buttons. Pressing a button closes the menu. */
export function button(
  context: Context,
  name: string,
  does: Action | (() => void),
  {
    enabled = true,
    repeatable = false,
    primary = false,
    label = name,
    text,
    keepsMenu = false,
  }: Options = {},
) {
  const press = () => {
    if (!enabled) return;
    if (!keepsMenu) context.change({ menu: null });
    if (typeof does === "function") does();
    else context.link.send(does);
  };
  return html`<button type="button" class="st-button" data-name=${name} aria-disabled=${!enabled}
    ?data-repeatable=${repeatable} ?data-primary=${primary}
    @click=${press}>${text ?? context.words.say(`button.${label}`)}</button>`;
}

export function toggle({ state, words, link }: Context, name: keyof Settings) {
  const on = Boolean(state.settings[name]);
  return html`<label class="st-toggle">
    <input type="checkbox" name=${name} .checked=${live(on)}
      @change=${() => link.send({ type: "set", name, value: !on })} />
    ${words.say(`button.${name}`)}
  </label>`;
}

/** A line to type in, with its button. */
export function entry(
  context: Context,
  name: string,
  verb: string,
  action: (text: string) => Action,
) {
  const label = context.words.say(`button.${name}`);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const text = (event.target as HTMLFormElement).querySelector("input")?.value.trim();
    if (!text) return;
    context.change({ menu: null });
    context.link.send(action(text));
  };
  return html`<form class="st-entry" @submit=${submit}>
    <input type="text" name=${name} aria-label=${label} placeholder=${label} maxlength="70000"
      autocomplete="off" spellcheck="false" />
    <button class="st-button">${context.words.say(`button.${verb}`)}</button>
  </form>`;
}
