/** The words of the game that a sentence uses, each of which opens its meaning. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";

export function termButtons(context: Context, terms: string[]) {
  const { words, local } = context;
  return terms.map(
    (
      term,
    ) => html` <button type="button" class="st-term" data-repeatable aria-expanded=${local.term === term}
      @click=${() => context.change({ term: local.term === term ? null : term })}>${words.say(`term.${term}`)}?</button>`,
  );
}

export function meaning({ words, local }: Context, terms: string[]) {
  if (!local.term || !terms.includes(local.term)) return nothing;
  return html`<span class="st-meaning" role="status">${words.say(`meaning.${local.term}`)}</span>`;
}
