/** How far each student has got with the set deals. */
import { html, nothing } from "lit-html";
import type { Board, Player } from "../protocol";
import { type Context, footer } from "./context";

const SIGNS = { won: "★", lost: "✕", playing: "" };

export function board({ words }: Context, { players, cards }: Board) {
  const games = players.flatMap((each) => each.games);
  const done = players.filter((each) => each.games.every(([status]) => status !== "playing"));
  const wins = games.filter(([status]) => status === "won").length;
  const columns = Math.min(3, Math.ceil(players.length / 10)) || 1;
  const rows = Math.ceil(players.length / columns);
  const row = ({ name, online, games, turned }: Player) => html`<li ?data-away=${!online}>
    ${name === null ? nothing : html`<b>${name}</b>`}
    ${games.map(
      ([status, score], at) => html`<span data-status=${status}
        style="--share:${score / cards};--turned:${(turned[at] ?? 0) / cards}"
        role="img" aria-label="${words.say(`room.${status}`)}: ${score}">${SIGNS[status]} ${score}</span>`,
    )}
  </li>`;
  return html`<h2>${words.say("room.board", { count: done.length, of: players.length, wins })}</h2>
    <ol class="st-room-board" style="--rows:${rows}">${players.map(row)}</ol>
    ${footer(html`<span class="st-room-small">${words.say("room.board_key", { cards })}</span>`)}`;
}
