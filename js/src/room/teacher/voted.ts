/** The class's one game, and the vote on its next move. */
import { html, nothing } from "lit-html";
import type { Outcome, Voted } from "../protocol";
import { type Context, footer, mayAct, step, turnout } from "./context";

export function voted(context: Context, shown: Voted, table: unknown) {
  const { words, state } = context;
  const leaders = shown.choices.filter((each) => each.mayPlay);
  const row = ({
    label,
    votes,
    chance,
    isBest,
  }: Outcome) => html`<tr style="--share:${(votes ?? 0) / (shown.voted || 1)}">
    <th scope="row">${words.sentence(label)}</th>
    ${shown.isOpen ? nothing : html`<td>${votes}</td><td ?data-best=${isBest}>${isBest ? "★ " : ""}${chance?.shown}</td>`}
  </tr>`;
  const { status, score } = shown.table as { status: string; score: number };
  const heads = html`<tr><td></td><th>${words.say("room.votes")}</th><th>${words.say("room.chance")}</th></tr>`;
  const side = shown.choices.length
    ? html`<table>${shown.isOpen ? nothing : heads}${shown.choices.map(row)}</table>
        ${shown.isOpen ? turnout(context, "room.voted", shown.voted) : nothing}
        ${shown.champion ? html`<p class="st-room-champion">★ ${words.say("room.champion", { says: words.sentence(shown.champion) })}</p>` : nothing}`
    : html`<h2>${words.say(status === "won" ? "room.class_won" : "room.class_lost", { score })}</h2>`;
  const isTie = leaders.length > 1 && mayAct(state);
  const playing = ({ move, label }: Outcome) =>
    isTie ? step(context, "tied", move, words.sentence(label)) : step(context, "play_choice", move);
  return html`<div class="st-room-vote">${table}<div>${side}</div></div>
    ${footer(
      html`<span>${isTie ? words.say("room.tie") : nothing}</span>`,
      isTie || state.desk?.next !== "play" ? leaders.map(playing) : nothing,
    )}`;
}
