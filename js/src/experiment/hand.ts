/** The cards of a single shuffle, and what they came to. */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import type { Picture, Shuffle } from "../sheet/experiment_protocol";
import { BACK, face } from "../table/art";
import type { Words } from "../text";
import { named } from "./scales";

const MOST_BACKS = 4;

export function outcomeOf({ outcome }: Shuffle, { labels }: Picture, words: Words): string {
  if (!outcome.length) return words.say("lab.not_counted");
  const side = (name: Shuffle["outcome"][number], index: number) =>
    words.say("lab.result", {
      label: labels[index] || words.say("lab.outcome"),
      name: named(words, name),
    });
  if (labels.some(Boolean) || outcome.length === 1) return outcome.map(side).join(";\n");
  return side(outcome.map((name) => named(words, name)).join("; "), 0);
}

/** The cards that were passed over lie face down, and a long run of them is one, with a count. */
function laidOut({ cards }: Shuffle, words: Words): { art: string; stands?: number }[] {
  return cards.flatMap(([place, card], index) => {
    const passed = place - (cards[index - 1]?.[0] ?? -1) - 1;
    const backs =
      passed > MOST_BACKS ? [{ art: BACK, stands: passed }] : Array(passed).fill({ art: BACK });
    return [...backs, { art: face(card, words) }];
  });
}

export function hand(latest: Shuffle | null, data: Picture, words: Words) {
  const cards = latest ? laidOut(latest, words) : [{ art: BACK }];
  const drawn = cards.map(
    ({ art, stands }, index) =>
      html`<div style="--index:${index}" data-stands=${stands ?? nothing}>${unsafeHTML(art)}</div>`,
  );
  const names = latest?.cards.map(([, card]) => words.spoken.card(card)).join(", ");
  const text = latest
    ? outcomeOf(latest, data, words)
    : words.say(data.shuffles ? "lab.see_one" : "lab.begin");
  return html`<div class="st-lab-hand" ?data-dealt=${latest} style="--cards:${cards.length}">
    ${keyed(
      latest && data.shuffles,
      html`<div class="st-lab-cards" role="img" aria-label=${names || words.say("lab.deck")}>${drawn}</div>
      <div class="st-lab-outcome" ?data-counted=${latest?.outcome.length}>${text}</div>`,
    )}
  </div>`;
}
