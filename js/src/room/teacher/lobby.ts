/** The way in, and who has come. */
import { html, nothing } from "lit-html";
import type { Person } from "../protocol";
import { type Context, seated } from "./context";

const QUIET = 3; // the blank margin that a camera needs

export const shortAddress = (url: string) => url.replace(/^http:\/\//, "");

export function lobby(context: Context) {
  const { state, words } = context;
  const [people, address] = [seated(state), shortAddress(state.url)];
  const cut = address.lastIndexOf("/") + 1;
  const person = ({ name, online }: Person) =>
    name === null
      ? html`<i data-on ?data-away=${!online}></i>`
      : html`<small ?data-away=${!online}>${name}</small>`;
  return html`<div class="st-room-lobby">
    ${qr(context)}
    <div>
      <p>${words.say(state.locked ? "room.is_locked" : "room.scan")}</p>
      <a href=${state.url} target="_blank" rel="noreferrer">${address.slice(0, cut)}<wbr /><b>${address.slice(cut)}</b></a>
      <h2 role="status">${words.say(people.length ? "room.joined" : "room.nobody", { count: people.length })}</h2>
      ${people.length ? html`<div class="st-room-people">${people.map(person)}</div>` : nothing}
    </div>
  </div>`;
}

function qr({ state, words }: Context) {
  const side = state.qr.length + 2 * QUIET;
  const squares = state.qr.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + QUIET} ${y + QUIET}h1v1h-1z` : "")),
  );
  return html`<svg viewBox="0 0 ${side} ${side}" role="img" aria-label=${words.say("room.qr")}
    shape-rendering="crispEdges"><path d=${squares.join("")} /></svg>`;
}
