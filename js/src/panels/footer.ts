/** The one line of text: the last move, or why a move was refused. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import { endingButtons } from "./ending";

export function footer(context: Context) {
  const { state, link, words } = context;
  if (state.status !== "playing") {
    // One click too many at the end needs no answer; a badly pasted record does.
    const says = link.refusal?.says;
    const refusal = says && !says.key.startsWith("move.") && words.sentence(says);
    return html`${refusal ? html`<div class="st-notice st-paper"><p>${refusal}</p></div>` : nothing}
      <div class="st-footer">${endingButtons(context)}</div>`;
  }
  const text = line(context);
  const hint = state.coach?.hint;
  const python = link.refusal || hint ? undefined : state.last?.python;
  return html`<div class="st-footer">
    <span class="st-line" title=${text} ?data-refused=${link.refusal} ?data-hint=${hint}>${text}</span>
    <span class="st-aside">
      ${python ? html`<code>${python}</code>` : nothing}
      <small class="st-use-keys" aria-hidden="true">${words.say("table.use_keys")}</small>
    </span>
  </div>`;
}

function line({ state, link, words }: Context): string {
  if (link.kernel === "busy") return words.say("table.busy");
  const message = link.refusal?.says ?? state.coach?.hint?.says ?? state.last?.says;
  if (message) return words.sentence(message);
  const untouched = state.stock === state.rules.ranks * state.rules.suits;
  return words.say(untouched ? "table.begin" : "table.begin_position");
}
