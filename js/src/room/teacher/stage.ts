/** What the class sees: in the projector's window, in full screen, and in small on the desk. */
import { html, nothing } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { story } from "../story";
import { asked } from "./asked";
import { board } from "./board";
import { type Context, seated } from "./context";
import { grid } from "./grid";
import { lobby, shortAddress } from "./lobby";
import { pooled } from "./pooled";
import { voted } from "./voted";

const LARGEST = 1 / 30; // of the stage's width
const SMALLER = 0.93;
const MOST_TRIES = 18;

/** `table` draws a game, and `controls` are those of a teacher in full screen. */
export function stage(context: Context, table: (snapshot: unknown) => unknown, controls: unknown) {
  const { state, words } = context;
  const here = seated(state).filter((each) => each.online).length;
  const facts = `${shortAddress(state.url)} · ${words.say("room.online", { count: here })}`;
  const [at, of] = state.progress ?? [0, 0];
  return html`<section class="st st-room" lang=${words.language}
    data-shows=${state.showsLink ? "lobby" : state.shown?.kind}>
    <header>
      <b>${state.title}</b><span>${state.showsLink || state.ended ? nothing : facts}</span>
      ${state.isPaused ? html`<mark>${words.say("room.paused")}</mark>` : nothing}
      ${of ? html`<small>${at} / ${of}</small>` : nothing}
      ${controls}
    </header>
    ${body(context, table)}
  </section>`;
}

function body(context: Context, table: (snapshot: unknown) => unknown) {
  const { state, words } = context;
  if (state.ended && (state.showsLink || !state.desk))
    return html`<h2>${words.say("room.over")}</h2>`;
  if (state.showsLink || !state.shown) return lobby(context);
  if (state.projected)
    return html`<blockquote class="st-paper st-room-quoted"><small>${unsafeHTML(state.projected.question)}</small>${state.projected.text}</blockquote>`;
  const { shown } = state;
  const part = () => {
    switch (shown.kind) {
      case "ask":
        return asked(context, shown);
      case "run":
        return pooled(context, shown);
      case "play":
        return board(context, shown);
      case "give":
        return grid(context, shown);
      case "vote":
        return voted(context, shown, table(shown.table));
    }
  };
  // The phones have the story too, so it gives way to the answers. A position has it at its side.
  const hasRoom = shown.kind === "ask" && shown.step === "covered" && !shown.svg;
  return html`<div class="st-room-body">${hasRoom ? story(state.story) : nothing}<div>${part()}</div></div>`;
}

/** Gives the stage the largest type at which all of it shows. */
export function fit(screen: HTMLElement): void {
  const room = screen.querySelector<HTMLElement>(".st-room");
  if (!room?.clientWidth) return;
  const overflows = () =>
    room.scrollHeight > room.clientHeight + 1 || room.scrollWidth > room.clientWidth + 1;
  for (let tries = 0; tries === 0 || (tries < MOST_TRIES && overflows()); tries++) {
    room.style.fontSize = `${screen.clientWidth * LARGEST * SMALLER ** tries}px`;
  }
}
