/** The one line of text: the last move, why a move was refused, or a game to continue. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import { button } from "./controls";
import { endingButtons } from "./ending";
import { exerciseButtons, offersLesson } from "./exercise";
import { offerButton } from "./kept";
import { meaning, termButtons } from "./terms";

export function footer(context: Context) {
  const { state, link, words } = context;
  const isIdle = link.kernel === "ready" && !link.pending;
  const offer = isIdle ? offered(context) : undefined;
  if (state.status !== "playing") {
    // One click too many at the end needs no answer; a badly pasted record does.
    const says = link.refusal?.says;
    const refusal = says && !says.key.startsWith("move.") && words.sentence(says);
    return html`<div class="st-footer">
      ${refusal ? html`<span class="st-line" data-refused>${refusal}</span>` : nothing}
      ${context.local.copied?.done ? html`<span class="st-line">${words.say("button.copied")}</span>` : nothing}
      ${endingButtons(context, offer)}
    </div>`;
  }
  const { exercise } = state;
  const hint = state.coach?.hint;
  const terms = link.refusal ? [] : ((hint ?? exercise)?.terms ?? []);
  const python =
    link.refusal || hint || link.onPage || state.mode !== "free" ? undefined : state.last?.python;
  const aside = html`<span class="st-aside">
    ${python ? html`<code>${python}</code>` : nothing}
    <small class="st-use-keys" aria-hidden="true">${words.say("table.use_keys")}</small>
  </span>`;
  return html`<div class="st-footer">
    <span class="st-line" ?data-refused=${link.refusal} ?data-hint=${hint}
      data-right=${(hint || link.refusal ? null : exercise?.right) ?? nothing}>${line(context, Boolean(offer))}${termButtons(context, terms)}</span>
    ${exercise ? exerciseButtons(context, exercise) : (offer ?? aside)}
    ${meaning(context, terms)}
  </div>`;
}

function offered(context: Context) {
  const game = context.link.games.offer(context.state);
  if (game) return offerButton(context, game);
  return offersLesson(context) ? button(context, "lesson", { type: "lesson" }) : undefined;
}

function line({ state, link, local, words }: Context, offering: boolean): string {
  if (link.kernel === "busy" && link.onPage) return words.say("table.waiting");
  if (link.kernel === "busy") return words.say(state.plan ? "table.busy_strategy" : "table.busy");
  if (local.copied?.done && !link.refusal) return words.say("button.copied");
  const message = link.refusal?.says ?? state.coach?.hint?.says ?? state.exercise?.says;
  if (message) return words.sentence(message);
  if (state.offTheLine) return words.say("table.off_the_line");
  if (state.last) return words.sentence(state.last.says);
  if (state.assignment && !state.assignment.name) return words.say("assignment.name_first");
  if (state.stock === state.rules.ranks * state.rules.suits) {
    return words.say(offering ? "table.begin_or" : "table.begin");
  }
  return words.say(offering ? "table.move_or" : "table.begin_position");
}
