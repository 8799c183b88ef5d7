/** The whole class's shuffles in one picture. */
import { html, nothing } from "lit-html";
import { picture } from "../../experiment";
import type { Pooled } from "../protocol";
import { type Context, footer, mayAct, seated, step } from "./context";

export function pooled(context: Context, shown: Pooled) {
  const { state, words } = context;
  if (!shown.picture) return nothing;
  const choose = ({ target }: Event) =>
    context.send({ type: "step", to: (target as HTMLSelectElement).selectedIndex });
  const settings = html`<select aria-label=${words.say("room.setting")} @change=${choose}>
    ${shown.settings.map((each, at) => html`<option .selected=${at === shown.place}>${each}</option>`)}
  </select>`;
  const choice = mayAct(state) ? settings : shown.settings[shown.place];
  const closes = shown.closes.map((number) => words.say("sheet.numbered", { number }));
  const warning = words.say("room.show_law_and_close", { closes });
  const isOut = shown.picture.is_uncovered;
  return html`<div class="st-paper st-room-pooled">${picture(shown.picture, words)}</div>
    ${footer(
      html`<span>${words.say("room.shuffling", { count: shown.shufflers, of: seated(state).length })}</span>`,
      shown.settings.length ? choice : nothing,
      shown.hasLaw && !isOut && state.desk?.next !== "law"
        ? step(context, "show_law", "law", closes.length ? warning : undefined)
        : nothing,
    )}`;
}
