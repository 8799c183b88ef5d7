import { html, nothing } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { figure } from "../sheet/figure";
import type { Passage } from "./protocol";

/** What stands before a lesson's present part, on the projector and on each phone. */
export function story(passages: Passage[] = []) {
  const passage = (it: Passage) => (it.svg ? figure(it.svg, "") : unsafeHTML(it.html));
  return passages.length
    ? html`<div class="st-paper st-room-story">${passages.map(passage)}</div>`
    : nothing;
}
