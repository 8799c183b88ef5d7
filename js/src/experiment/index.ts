/** An experiment, and the picture of its counts, which a projector shows alone. */
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import type {
  ExperimentAction,
  ExperimentState,
  Picture,
  Slider,
} from "../sheet/experiment_protocol";
import type { Words } from "../text";
import { hand, outcomeOf } from "./hand";
import { bars, discs, hasTrail, histogram, trail } from "./plots";
import { exactly, named, numeral, percent, rounded } from "./scales";
import { frequencies, statistics, twoWay } from "./tables";

export type { ExperimentAction, ExperimentState, Picture };

type Send = (action: ExperimentAction) => void;

const MOST_COLUMNS_BESIDE = 5;
const SHUFFLES = [1, 10, 100, 1000];

export function picture(data: Picture, words: Words) {
  return html`<div class="st-lab">${title(data)}<div class="st-lab-results">${headline(data, words)}</div>${figures(data, words)}</div>`;
}

export function experiment(state: ExperimentState, words: Words, send: Send) {
  const data = state.picture;
  const shuffle = (value: number) => send({ do: "shuffle", value });
  const button = (count: number) => html`<button type="button" class="st-button"
    data-name="shuffle-${count}" ?data-primary=${count === 1} data-repeatable
    aria-label="${words.say("lab.shuffle")} ${times(count, words)}" @click=${() => shuffle(count)}>${times(count, words)}</button>`;
  return html`<div class="st-lab" role="group" aria-label=${data.title || words.say("lab.title")}>
    ${title(data)}
    ${state.slider ? slider(state.slider, words, send) : nothing}
    <div class="st-lab-felt">
      <div class="st-lab-buttons"><span aria-hidden="true">${words.say("lab.shuffle")}</span>${SHUFFLES.map(button)}</div>
      ${hand(state.latest, data, words)}
    </div>
    ${state.problem ? html`<p class="st-lab-problem" role="alert">${words.sentence(state.problem)}</p>` : nothing}
    <div class="st-lab-results">
      ${headline(data, words)}
      ${state.can_uncover ? uncover(data, words, send) : nothing}
    </div>
    ${figures(data, words)}
    <div class="st-lab-foot">
      ${state.can_clear ? clear(data, words, send) : nothing}
      ${document.fullscreenEnabled ? enlarge(words) : nothing}
    </div>
    <div class="st-speaker" role="status">${state.pending ? "" : spoken(state, words)}</div>
  </div>`;
}

const times = (count: number, words: Words) =>
  words.say("lab.times", { count, shown: numeral(words, count) });

const title = (data: Picture) =>
  data.title
    ? html`<div class="st-lab-title" role="heading" aria-level="3">${data.title}</div>`
    : nothing;

function slider({ name, values, place }: Slider, words: Words, send: Send) {
  const shown = named(words, values[place] ?? "");
  const slide = ({ target }: Event) =>
    send({ do: "slide", value: Number((target as HTMLInputElement).value) });
  // While the thumb is in use, a late answer would pull it back.
  const follow = (input?: Element) => {
    if (input instanceof HTMLInputElement && !input.matches(":focus, :active"))
      input.value = String(place);
  };
  return html`<label class="st-lab-slider"><b>${name.replaceAll("_", " ")} = ${shown}</b>
    <input type="range" min="0" max=${values.length - 1} value=${place} aria-label=${name}
      aria-valuetext=${shown} @input=${slide} ${ref(follow)} /></label>`;
}

function uncover(data: Picture, words: Words, send: Send) {
  return html`<button type="button" class="st-button" data-name="uncover"
    @click=${() => send({ do: "uncover", value: Number(!data.is_uncovered) })}>${words.say(data.is_uncovered ? "lab.cover" : "lab.uncover")}</button>`;
}

function enlarge(words: Words) {
  const toggle = ({ target }: Event) => {
    const root = (target as HTMLElement).closest(".st-lab");
    void (root?.matches(":fullscreen") ? document.exitFullscreen() : root?.requestFullscreen());
  };
  return html`<button type="button" class="st-button" data-name="enlarge" @click=${toggle}>
    <span data-when="small">${words.say("button.full_screen")}</span><span data-when="large">${words.say("lab.shrink")}</span>
  </button>`;
}

/** It takes two presses, since it erases work. */
function clear(data: Picture, words: Words, send: Send) {
  const erase = ({ target }: Event) => {
    const fold = (target as HTMLElement).closest("details");
    fold?.removeAttribute("open");
    fold?.querySelector("summary")?.focus();
    send({ do: "clear", value: 0 });
  };
  return html`<details class="st-lab-fold" data-name="again"><summary>${words.say("lab.again")}</summary>
    <button type="button" class="st-button" data-name="clear" aria-disabled=${!data.shuffles} @click=${erase}>${words.say("lab.erase")}</button>
  </details>`;
}

/** How many shuffles there were, what they came to, and what they should come to. */
function facts(data: Picture, words: Words): [string, string, string] {
  const [shuffles, trials] = [numeral(words, data.shuffles), numeral(words, data.trials)];
  const counted = words.say(data.is_conditional ? "lab.counted" : "lab.shuffles", {
    count: data.shuffles,
    shuffles,
    trials,
  });
  const first = data.cells[0]?.[0];
  let found = "";
  if (data.statistics)
    found = words.say("lab.mean_is", { mean: rounded(words, data.statistics.mean) });
  if (data.kind === "truth" && first && data.trials) {
    const [name, hits] = [named(words, data.rows[0] ?? ""), numeral(words, first.count)];
    found = words.say("lab.hits", {
      name,
      hits,
      trials,
      share: percent(words, first.count / data.trials),
    });
  }
  let exact = data.is_uncovered ? words.say("lab.exact_outlines") : "";
  if (data.exact_mean)
    exact = words.say("lab.exact_mean", { mean: exactly(words, data.exact_mean, rounded) });
  if (data.kind === "truth" && first?.exact)
    exact = words.say("lab.exact_chance", { chance: exactly(words, first.exact) });
  return [counted, found, exact];
}

function headline(data: Picture, words: Words) {
  const [counted, found, exact] = facts(data, words);
  return html`<div class="st-lab-headline"><b>${found || counted}</b>
    <div>${found ? html`<span>${counted}</span>` : nothing} <span data-exact>${exact}</span></div></div>`;
}

function spoken({ latest, picture: data }: ExperimentState, words: Words): string {
  const cards = latest?.cards.map(([, card]) => words.spoken.card(card)).join(", ");
  const single = latest ? [cards, outcomeOf(latest, data, words.spoken)] : [];
  return [...single, ...facts(data, words.spoken)].filter(Boolean).join(". ");
}

function figures(data: Picture, words: Words) {
  const rates = hasTrail(data) ? [[bars, frequencies], [trail]] : [[bars], [frequencies]];
  const columns = {
    truth: rates,
    category: rates,
    number: [
      [histogram, frequencies],
      [trail, statistics],
    ],
    pair: data.columns.length > MOST_COLUMNS_BESIDE ? [[discs, twoWay]] : [[discs], [twoWay]],
  }[data.kind];
  const isBare = !data.shuffles && !data.is_uncovered; // empty tables would only be in the way
  const shown = isBare ? [columns.flat().slice(0, 1), []] : columns;
  return html`<div class="st-lab-figures" data-kind=${data.kind}>
    ${shown.map((parts) => html`<div>${parts.map((part) => part(data, words))}</div>`)}
  </div>`;
}
