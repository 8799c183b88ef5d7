/** The top line and its two menus. */
import { html, nothing } from "lit-html";
import { dealName } from "../announce";
import type { Context, Local } from "../context";
import { LANGUAGES, Words } from "../text";
import { chanceBar, finishButton } from "./coach";
import { button, entry, toggle } from "./controls";
import { availablePanels } from "./drawer";
import { mayTeach, puzzleButton } from "./exercise";
import { recentGames } from "./kept";
import { copyButton } from "./record";

export function toolbar(context: Context) {
  const { state, words, geometry } = context;
  const cards = state.rules.ranks * state.rules.suits;
  const score =
    geometry.narrow || state.coach?.chance
      ? `${state.score}/${cards}`
      : words.say("table.score", { score: state.score, cards });
  const { exercise } = state;
  const name =
    exercise && exercise.kind !== "retry" ? words.sentence(exercise.title) : dealName(state, words);
  return html`<div class="st-toolbar">
    ${state.mode === "free" ? menu(context, "deal", name, dealMenu) : nothing}
    <span class="st-score">${score}</span>
    ${chanceBar(context)}
    ${geometry.narrow ? nothing : mainButtons(context)}
    ${menu(context, "more", words.say("button.more"), moreMenu)}
  </div>`;
}

/** On a narrow table these go beside the stock, under the thumb. */
export function mainButtons(context: Context) {
  const { state } = context;
  const options = { enabled: state.at > 0 || context.link.pending > 0, repeatable: true };
  const help =
    context.geometry.narrow && state.coach?.canFinish
      ? finishButton(context)
      : button(context, "hint", { type: "hint" });
  return html`${state.settings.undo ? button(context, "undo", { type: "undo" }, options) : nothing}
    ${state.coach && state.status === "playing" ? help : nothing}`;
}

function menu(
  context: Context,
  name: Local["menu"],
  label: string,
  items: (context: Context) => unknown,
) {
  // A narrow table has room for the deal's number, but not for the word before it.
  const shown = (name === "deal" && context.geometry.narrow && context.state.deal) || label;
  const open = context.local.menu === name;
  return html`<div class="st-menu-holder" data-menu=${name}>
    <button type="button" class="st-button" data-name=${name} aria-expanded=${open} data-repeatable
      aria-label=${label} @click=${() => context.change({ menu: open ? null : name })}><span>${shown}</span></button>
    ${open ? html`<div class="st-menu st-paper">${items(context)}</div>` : nothing}
  </div>`;
}

function restartButton(context: Context) {
  const { settings, at } = context.state;
  return settings.undo
    ? button(context, "restart", { type: "restart" }, { enabled: at > 0 })
    : nothing;
}

function dealMenu(context: Context) {
  const { hasPrevious } = context.state;
  const restart = restartButton(context);
  if (context.state.assignment) {
    return html`<div class="st-items">${restart} ${copyButton(context)}</div>`;
  }
  return html`<div class="st-items">
    ${button(context, "new_deal", { type: "new_deal" })}
    ${context.state.standard ? difficulties(context) : nothing}
    ${button(context, "today", { type: "todays_deal" })}
    ${mayTeach(context.state) ? puzzleButton(context, "puzzle", null) : nothing}
    ${restart}
    ${button(context, "previous", { type: "previous_game" }, { enabled: hasPrevious })}
    ${entry(context, "deal_number", "go", (deal) => ({ type: "new_deal", deal }))}
    <hr />
    ${copyButton(context)}
    ${entry(context, "paste_record", "open", (text) => ({ type: "open_record", text }))}
    </div>
    ${recentGames(context)}`;
}

function difficulties(context: Context) {
  return html`<div class="st-choices" role="group" aria-label=${context.words.say("button.difficulty")}>
    ${(["easy", "medium", "hard"] as const).map((difficulty) =>
      button(context, difficulty, { type: "graded_deal", difficulty }),
    )}
  </div>`;
}

function moreMenu(context: Context) {
  const { state, words, link, root } = context;
  const fullScreen = () =>
    root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen();
  const redo = button(context, "redo", { type: "redo" }, { enabled: state.at < state.length });
  const panels = availablePanels(state).filter((panel) => panel !== "habits");
  return html`<div class="st-items">
    ${panels.map((value) => button(context, value, { type: "set", name: "panel", value }))}
    ${mayTeach(state) ? button(context, "lesson", { type: "lesson" }) : nothing}
    <hr />
    ${state.settings.undo ? redo : nothing}
    ${state.mode === "free" ? nothing : restartButton(context)}
    ${document.fullscreenEnabled ? button(context, "full_screen", fullScreen) : nothing}
    <hr />
    ${toggle(context, "auto_draw")} ${toggle(context, "auto_build")}
    <div class="st-choices" role="group" aria-label=${words.say("button.language")}>
      ${LANGUAGES.map(
        (value) => html`<button type="button" class="st-button" lang=${value}
          aria-pressed=${value === words.language}
          @click=${() => link.send({ type: "set", name: "language", value })}>
          ${new Words(value).say("button.own_language")}
        </button>`,
      )}
    </div></div>`;
}
