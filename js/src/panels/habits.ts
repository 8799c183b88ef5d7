/** The player's costliest habits, and their accuracy from game to game. */
import { html, nothing, svg } from "lit-html";
import type { Context } from "../context";
import type { Habit, StudiedGame } from "../table/protocol";
import { button } from "./controls";
import { mayTeach, puzzleButton } from "./exercise";

const [WIDTH, HEIGHT, SCALE] = [200, 64, 26];

export function habitsButton(context: Context) {
  const { link } = context;
  return button(context, "habits", () => link.send({ type: "habits", records: link.games.own() }));
}

export function habits(context: Context) {
  const { state, words } = context;
  const found = state.coach?.habits;
  if (!found) return habitsButton(context);
  if (found === "thinking") return html`<p>${words.say("coach.thinking")}</p>`;
  if (!found.games.length) return html`<p>${words.say("habits.no_games")}</p>`;
  const lead = found.habits.length ? "habits.lead" : "habits.none";
  return html`<p>${words.say(lead, { count: found.games.length })}</p>
    ${found.habits.map((habit) => card(context, habit))}
    <span class="st-note" aria-hidden="true">${words.say("habits.accuracy")}</span>
    ${graph(context, found.games)}`;
}

function card(context: Context, { kind, points, hasPuzzles }: Habit) {
  const { words, state } = context;
  return html`<div class="st-habit">
    <b>${words.sentence({ key: `weakness_name.${kind}`, params: {} })}</b>
    <span>${words.say(`weakness.${kind}`)}</span>
    <span class="st-note">${words.say("habits.cost", { count: points })}</span>
    ${hasPuzzles && mayTeach(state) ? puzzleButton(context, "practise", kind) : nothing}
  </div>`;
}

function graph({ words }: Context, games: StudiedGame[]) {
  const x = (index: number) => SCALE + ((index + 0.5) / games.length) * (WIDTH - SCALE);
  const y = (accuracy: number) => (1 - accuracy) * HEIGHT;
  const values = games.map(({ accuracy }) => words.percent(accuracy)).join(", ");
  return html`<svg class="st-graph st-accuracy" viewBox="0 -6 ${WIDTH} ${HEIGHT + 12}" role="img"
    aria-label="${words.say("habits.accuracy")} ${values}">
    ${[0, 0.5, 1].map(
      (level) => svg`<path d="M${SCALE} ${y(level)}H${WIDTH}" />
        <text x=${SCALE - 3} y=${y(level) + 3} text-anchor="end">${words.percent(level)}</text>`,
    )}
    <polyline points=${games.map(({ accuracy }, index) => `${x(index)},${y(accuracy)}`).join(" ")} />
    ${games.map(
      ({ accuracy, won }, index) =>
        svg`<circle cx=${x(index)} cy=${y(accuracy)} r="3" ?data-won=${won} />`,
    )}
  </svg>`;
}
