/** The whole class's shuffles in one picture. */
import { html, nothing } from "lit-html";
import { picture } from "../../experiment";
import type { Pooled } from "../protocol";
import { type Context, footer, seated, step } from "./context";

export function pooled(context: Context, shown: Pooled) {
  const { state, words } = context;
  if (!shown.picture) return nothing;
  const choose = ({ target }: Event) =>
    context.send({ type: "step", to: (target as HTMLSelectElement).selectedIndex });
  const settings = html`<select aria-label=${words.say("room.setting")} @change=${choose}>
    ${shown.settings.map((each, at) => html`<option .selected=${at === shown.place}>${each}</option>`)}
  </select>`;
  const isOut = shown.picture.is_uncovered;
  return html`<div class="st-paper st-room-pooled">${picture(shown.picture, words)}</div>
    ${footer(
      html`<span>${words.say("room.shuffling", { count: shown.shufflers, of: seated(state).length })}</span>`,
      shown.settings.length ? settings : nothing,
      shown.hasLaw
        ? step(context, isOut ? "hide_law" : "show_law", isOut ? "covered" : "law", !isOut)
        : nothing,
    )}`;
}
