/** The one button of a table, a worksheet and a room's view. `styles/button.css` is its look. */
import { html } from "lit-html";

export interface ButtonOptions {
  /** An unavailable button stays focusable, so that the focus survives its last use. */
  enabled?: boolean;
  /** Quick clicks are meant, as on Undo, and are not one double-click. */
  repeatable?: boolean;
  primary?: boolean;
}

export function button(
  name: string,
  text: unknown,
  press: () => void,
  { enabled = true, repeatable = false, primary = false }: ButtonOptions = {},
) {
  return html`<button type="button" class="st-button" data-name=${name} aria-disabled=${!enabled}
    ?data-repeatable=${repeatable} ?data-primary=${primary}
    @click=${() => enabled && press()}>${text}</button>`;
}
