/** The chance of winning, each pile's share of it, and the champion. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import type { Chance } from "../link/protocol";
import { boxStyle } from "../table/geometry";
import { button, toggle } from "./controls";

export function coach(context: Context) {
  const { state, words, autoplay } = context;
  const hint = state.coach?.hint;
  const pile = (chance: Chance, index: number) =>
    meter(context, words.say("coach.pile", { pile: index }), chance);
  const exact = hint?.piles.every((chance) => chance.exact);
  return html`${hint ? html`<p>${words.sentence(hint.says)}</p>` : nothing}
    ${hint?.piles.map(pile)}
    ${hint ? nothing : button(context, "ask_coach", { type: "hint" })}
    <p class="st-note">${words.say(hint?.piles.length && exact ? "coach.exact" : "coach.meaning")}</p>
    ${toggle(context, "chance_bar")}
    ${button(context, "watch", () => autoplay.watchChampion())}`;
}

export function chanceBar(context: Context) {
  const chance = context.state.coach?.chance;
  return chance ? meter(context, context.words.say("coach.chance"), chance) : nothing;
}

/** It lies where the stock was. */
export function finishButton(context: Context) {
  if (!context.state.coach?.canFinish) return nothing;
  return html`<div class="st-finish" style=${boxStyle(context.geometry.stock)}>
    ${button(context, "finish", { type: "finish" }, { primary: true })}
  </div>`;
}

function meter({ words }: Context, label: string, chance: Chance) {
  return html`<div class="st-meter"><span>${label}</span>
    <i aria-hidden="true"><i style="width:${100 * chance.value}%"></i></i>
    <b>${words.chance(chance)}</b></div>`;
}
