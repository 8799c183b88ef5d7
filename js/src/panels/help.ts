import { html } from "lit-html";
import type { Context } from "../context";
import { BUILD_KEYS, PLACE_KEYS } from "../input/keys";

export function help({ state, words }: Context) {
  const { piles } = state.rules;
  const digits = `0–${piles - 1}`;
  const keys: [string, string, boolean?][] = [
    [`${PLACE_KEYS.slice(0, piles).join(" ")}, ${digits}`, "help.place"],
    [`${BUILD_KEYS.slice(0, piles).join(" ")}, ⇧${digits}`, "help.build_top"],
    [words.say("table.space"), "help.draw"],
    ["G", "help.build_waiting"],
    ["Z, ⇧Z", "help.undo", state.settings.undo],
    ["← → Home End", "help.walk", state.settings.undo],
    [". P", "help.step", Boolean(state.plan)],
    ["H", "button.hint", Boolean(state.coach)],
    ["N", "button.new_deal"],
    ["Tab, ↑ ↓", "help.read"],
    ["Esc", "help.leave"],
  ];
  return html`${["aim", "turn", "build", "advice"].map((key) => html`<p>${words.say(`help.${key}`)}</p>`)}
    <dl class="st-keys">
      ${keys
        .filter(([, , shown = true]) => shown)
        .map(([key, does]) => html`<dt>${key}</dt><dd>${words.say(does)}</dd>`)}
    </dl>`;
}
