/** Step, play and speed, with what the strategy is about to do. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import { PAUSES_MS } from "../input/autoplay";
import { button } from "./controls";

export function strategyStrip(context: Context) {
  const { state, words, autoplay } = context;
  if (!state.plan) return nothing;
  const { says, failed } = state.plan;
  const name = state.watching ? words.say("coach.champion") : state.plan.name;
  const options = { enabled: state.status === "playing" && !failed, repeatable: true };
  const label = autoplay.playing ? "pause" : "play";
  const text = says ? `${name}: ${words.say(says.key, says.params)}` : name;
  const setSpeed = (event: Event) => {
    autoplay.speed = (event.target as HTMLInputElement).valueAsNumber;
  };
  return html`<div class="st-strip">
    ${button(context, "step", { type: "step" }, options)}
    ${button(context, "play", () => autoplay.toggle(), { ...options, label })}
    <input type="range" name="speed" min="0" max=${PAUSES_MS.length - 1} .value=${String(autoplay.speed)}
      aria-label=${words.say("button.speed")} title=${words.say("button.speed")} @input=${setSpeed} />
    <span class="st-line" title=${text} ?data-failed=${failed}>${text}</span>
    ${state.watching ? button(context, "stop_watching", { type: "watch", on: false }) : nothing}
  </div>`;
}
