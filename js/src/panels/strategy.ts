/** Step, play and speed, with what the strategy is about to do. */
import { html, nothing } from "lit-html";
import { strategyName } from "../announce";
import type { Context } from "../context";
import { PAUSES_MS } from "../input/autoplay";
import { button } from "./controls";

const MAY_SCROLL = 80; // so many characters, which keys must then be able to reach

export function strategyStrip(context: Context) {
  const { state, words, autoplay } = context;
  if (!state.plan) return nothing;
  const { says, failed, outdated, printed, judged } = state.plan;
  const name = strategyName(state.plan.name, words);
  const enabled = state.status === "playing";
  const label = autoplay.playing ? "pause" : "play";
  const setSpeed = (event: Event) => {
    autoplay.speed = (event.target as HTMLInputElement).valueAsNumber;
  };
  const mended = failed && outdated; // the old function's failure is of no more interest
  const text = says && !mended ? `${name}: ${words.say(says.key, says.params)}` : name;
  const disagreement = autoplay.disagreement(state);
  return html`<div class="st-strip">
    ${button(context, "step", { type: "step" }, { enabled: enabled && !mended, repeatable: true, label: failed && !mended ? "try_again" : "step" })}
    ${button(context, "play", () => autoplay.toggle(), { enabled: enabled && !failed, repeatable: true, label })}
    <input type="range" name="speed" min="0" max=${PAUSES_MS.length - 1} .value=${String(autoplay.speed)}
      aria-label=${words.say("button.speed")} title=${words.say("button.speed")} @input=${setSpeed} />
    ${judged && !state.watching ? button(context, "to_disagreement", () => autoplay.toDisagreement(state), { enabled: enabled && !failed, repeatable: true }) : nothing}
    <span class="st-line" ?data-failed=${failed && !mended} tabindex=${text.length > MAY_SCROLL ? 0 : nothing}>${text}</span>
    ${state.watching ? button(context, "stop_watching", { type: "watch", on: false }) : nothing}
    ${disagreement ? html`<div class="st-outdated" role="status" data-name="disagreement"><span>${words.say(disagreement.key, disagreement.params)}</span></div>` : nothing}
    ${outdated ? newerFunction(context, name) : nothing}
    ${printed && !mended ? html`<pre tabindex="0" role="group" aria-label=${words.say("table.printed")}>${printed}</pre>` : nothing}
  </div>`;
}

function newerFunction(context: Context, name: string) {
  return html`<div class="st-outdated" role="status">
    <span>${context.words.say("table.outdated", { name })}</span>
    ${button(context, "take_new", { type: "take_new_strategy" }, { primary: true })}
  </div>`;
}
