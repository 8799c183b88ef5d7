/** A puzzle, the first lesson or a second try: the ways in, and the buttons beside its sentence. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import type { Exercise, Snapshot } from "../table/protocol";
import { button } from "./controls";

/** Whether this table may put other positions in place of its game, to teach with them. */
export function mayTeach({ mode, standard, settings, assignment }: Snapshot): boolean {
  return mode === "free" && standard && settings.hints && !assignment;
}

export function offersLesson({ state, link }: Context): boolean {
  const isFresh = state.untouched && state.stock === 52 && !state.plan && mayTeach(state);
  return isFresh && !link.learning.hasSeenLesson && !link.games.recent(state).length;
}

export function puzzleButton(context: Context, name: string, theme: string | null, options = {}) {
  const { link } = context;
  const ask = () => link.send({ type: "puzzle", theme, progress: link.learning.progress });
  return button(context, name, ask, options);
}

export function exerciseButtons(context: Context, exercise: Exercise) {
  const { words, link } = context;
  const leave = words.say(`button.leave_${exercise.kind}`);
  return html`<span class="st-onward">
    ${onward(context, exercise)}
    <button type="button" class="st-button" data-name="leave_exercise" aria-label=${leave} title=${leave}
      @click=${() => link.send({ type: "leave_exercise" })}>×</button>
  </span>`;
}

function onward(context: Context, { kind, right, says, hasNext, theme = null, at }: Exercise) {
  const options = { primary: right === true, label: "next" };
  if (kind === "puzzle") return puzzleButton(context, "next", theme, options);
  if (kind === "lesson") {
    if (says && !right) return nothing;
    const label = hasNext ? "next" : "play_easy";
    return button(context, "next", { type: "next_exercise" }, { primary: true, label });
  }
  if (right === false) return button(context, "once_more", { type: "try_again", at });
  return hasNext ? button(context, "next", { type: "next_exercise" }, options) : nothing;
}
