import { html } from "lit-html";
import type { Words } from "../text";
import type { ExperimentAction, ExperimentState, Picture } from "../sheet/experiment_protocol";

export type { ExperimentAction, ExperimentState, Picture };

export function picture(data: Picture, _words: Words) {
  return html`<p>${data.title} ${data.trials}</p>`;
}

export function experiment(state: ExperimentState, words: Words, send: (action: ExperimentAction) => void) {
  return html`<button @click=${() => send({ do: "shuffle", value: 1 })}>1</button>${picture(state.picture, words)}`;
}
