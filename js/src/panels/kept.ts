/** The way back to earlier games: the offer on an untouched table, and the deal menu's list. */
import { html, nothing } from "lit-html";
import { dealName, strategyName } from "../announce";
import type { Context } from "../context";
import { resuming, type StoredGame } from "../keeping/games";
import { button } from "./controls";
import { habitsButton } from "./habits";

export function offerButton(context: Context, game: StoredGame) {
  const key = game.deal ? "kept.continue" : "kept.continue_set";
  const text = context.words.say(key, { deal: game.deal ?? "", ...scoreOf(game) });
  return button(context, "continue", () => resume(context, game), { text, primary: true });
}

export function recentGames(context: Context) {
  const { state, words, link } = context;
  const games = link.games.recent(state);
  const tally = link.games.tally(state);
  return html`<div class="st-recent" role="group" aria-label=${words.say("kept.title")}>
    <p class="st-heading" aria-hidden="true">${words.say("kept.title")}</p>
    <div class="st-games">
      ${games.length ? games.map((game) => row(context, game)) : note(words.say("kept.none"))}
    </div>
    ${link.games.failing ? note(words.say("kept.unsaved")) : nothing}
    <hr />
    <p class="st-note st-tally">
      ${words.say("table.tally", tally)}${tally.won ? html`<br />${words.say("table.streak", tally)}` : nothing}
    </p>
    ${state.settings.hints ? habitsButton(context) : nothing}
    ${forgetting(context)}
  </div>`;
}

function row(context: Context, game: StoredGame) {
  const { words } = context;
  const when = new Date(game.time);
  const today = when.toDateString() === new Date().toDateString();
  const format = today
    ? ({ hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const)
    : ({ day: "numeric", month: "short" } as const);
  const player = game.strategy ? ` · ${strategyName(game.strategy, words)}` : "";
  const text = html`<span>${dealName(game, words)}</span>
    <small>${words.say(`kept.${game.status}`, scoreOf(game))}${player} · ${when.toLocaleString(words.language, format)}</small>`;
  return button(context, "recent", () => resume(context, game), { text });
}

function forgetting(context: Context) {
  const { words, link, local } = context;
  const ask = (forgetting: boolean) => () => context.change({ forgetting });
  const options = { keepsMenu: true };
  const forget = () => {
    link.forget();
    context.change({ forgetting: false });
  };
  // Each button has its own column, so however the rows shift, a second click can only cancel.
  return html`<div class="st-forget">
    ${button(context, "forget", ask(!local.forgetting), { ...options, label: local.forgetting ? "cancel" : "forget" })}
    ${local.forgetting ? [button(context, "forget_now", forget), note(words.say("kept.sure"))] : nothing}
  </div>`;
}

function resume({ link, state }: Context, game: StoredGame): void {
  link.send(resuming(game, game.status !== "playing" && state.settings.hints));
}

function scoreOf({ score, rules }: StoredGame) {
  return { score, cards: rules.ranks * rules.suits };
}

function note(text: string) {
  return html`<p class="st-note">${text}</p>`;
}
