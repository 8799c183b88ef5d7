/** The few kinds of control that every panel is made of. */
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { type ButtonOptions, button as plainButton } from "../button";
import type { Context } from "../context";
import type { Action, Settings } from "../table/protocol";

interface Options extends ButtonOptions {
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
  { label = name, text, keepsMenu = false, ...options }: Options = {},
) {
  const press = () => {
    if (!keepsMenu) context.change({ menu: null });
    if (typeof does === "function") does();
    else context.link.send(does);
  };
  return plainButton(name, text ?? context.words.say(`button.${label}`), press, options);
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
