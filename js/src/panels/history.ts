/** Walking back and forth through the game, with its review and the solver's verdict. */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Context } from "../context";
import type { Peek } from "../table/protocol";
import { button } from "./controls";
import { reviewGraph, reviewNotes } from "./review";

export function history(context: Context) {
  const { state, words } = context;
  const coach = state.mode === "secret" ? null : state.coach;
  const review = typeof coach?.review === "object" && coach.review;
  const asking = coach?.review === "thinking";
  const reviewButton = button(
    context,
    "review",
    { type: "review" },
    { enabled: coach?.canReview && !asking },
  );
  return html`<div class="st-slider">
      ${review ? reviewGraph(context, review) : nothing}
      ${state.settings.undo ? slider(context) : nothing}
    </div>
    ${review ? reviewNotes(context, review) : nothing}
    ${asking ? html`<p>${words.say("coach.thinking")}</p>` : nothing}
    ${coach && (!review || review.scope) ? reviewButton : nothing}
    ${coach && state.status !== "won" ? button(context, "peek", { type: "peek" }) : nothing}
    ${coach ? verdict(context, coach.peek) : nothing}`;
}

function verdict(context: Context, peek: Peek | null) {
  const { state, words } = context;
  const note = (key: string) => html`<p class="st-note">${words.say(key)}</p>`;
  if (!peek) return note("coach.peeking");
  const { backTo } = peek;
  let next: unknown = nothing;
  if (peek.verdict === "winnable" && state.status === "playing" && !state.watching) {
    next = button(context, "show_line", { type: "show_line" });
  } else if (typeof backTo === "number" && state.settings.undo) {
    const text = words.say("coach.go_back", { number: peek.card ?? 0 });
    next = button(context, "go_back", { type: "seek", at: backTo }, { text });
  } else if (typeof backTo === "string") {
    next = note(backTo === "thinking" ? "coach.looking_back" : `coach.${backTo}`);
  }
  return html`<p class="st-verdict">${words.say(`coach.${peek.verdict}`)}</p>${next}`;
}

function slider({ state, words, link }: Context) {
  const label = words.say("history.move", { at: state.at, length: state.length });
  const seek = (event: Event) =>
    link.send({ type: "seek", at: (event.target as HTMLInputElement).valueAsNumber });
  return html`<input type="range" name="history" min="0" max=${state.length} aria-label=${label}
      title=${words.say("history.kept")} .value=${live(String(state.at))} @input=${seek} />
    <span class="st-note" aria-hidden="true">${label}</span>`;
}
