/** The chance of winning, each move's chance and its cause, and the champion. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import { boxStyle } from "../table/geometry";
import type { Chance, Option } from "../table/protocol";
import { button, toggle } from "./controls";

export function coach(context: Context) {
  const { state, words, autoplay } = context;
  const hint = state.coach?.hint;
  const option = ({ label, chance, reason }: Option) => html`<div class="st-option"
    @pointerenter=${() => context.change({ studied: reason })}
    @pointerleave=${() => context.change({ studied: null })}>
    ${meter(words.sentence(label), chance)}
    <p class="st-note">${words.sentence(reason)}</p>
  </div>`;
  const exact = hint?.options.length && hint.options.every(({ chance }) => chance.exact);
  const lost = hint?.options[0]?.chance.value === 0;
  return html`${hint && (lost || !hint.options.length) ? html`<p>${words.sentence(hint.says)}</p>` : hint?.options.map(option)}
    ${hint ? nothing : button(context, "ask_coach", { type: "hint" })}
    ${hint?.options.length === 0 ? nothing : html`<p class="st-note">${words.say(exact ? "coach.exact" : "coach.meaning")}</p>`}
    ${toggle(context, "chance_bar")}
    ${toggle(context, "deadlines")}
    ${state.deadlines ? html`<p class="st-note">${words.say("coach.deadlines")}</p>` : nothing}
    ${state.mode === "secret" ? nothing : button(context, "watch", () => autoplay.watchChampion())}`;
}

export function chanceBar(context: Context) {
  const chance = context.state.coach?.chance;
  return chance ? meter(context.words.say("coach.chance"), chance) : nothing;
}

/** It lies where the stock was, unless a card is too narrow for its label. */
export function finishOnStock(context: Context) {
  if (!context.state.coach?.canFinish || context.geometry.narrow) return nothing;
  return html`<div class="st-finish" style=${boxStyle(context.geometry.stock)}>${finishButton(context)}</div>`;
}

export function finishButton(context: Context) {
  return button(context, "finish", { type: "finish" }, { primary: true });
}

function meter(label: string, chance: Chance) {
  return html`<div class="st-meter"><span>${label}</span>
    <i aria-hidden="true"><i style="width:${100 * chance.value}%"></i></i>
    <b>${chance.shown}</b></div>`;
}
