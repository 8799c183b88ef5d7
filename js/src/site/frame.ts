/** What the pages have in common: the bar at the top, and the wait for Python. */
import { html, nothing } from "lit-html";
import { Words } from "../text";
import { config } from "./config";
import { choose, language, say } from "./language";
import type { Python } from "./python";

export function homeLink() {
  return html`<a class="home" href="./"><span aria-hidden="true">←</span> ${say("pages.name")}</a>`;
}

export function languageSwitch(draw: () => void) {
  if (config.languages.length < 2) return nothing;
  const option = (code: string) => {
    const pick = () => {
      choose(code);
      draw();
    };
    return html`<button type="button" lang=${code} aria-pressed=${code === language()}
      @click=${pick}>${new Words(code).say("pages.own_language")}</button>`;
  };
  return html`<span class="languages">${config.languages.map(option)}</span>`;
}

export function waiting({ state, loaded, cause }: Pick<Python, "state" | "loaded" | "cause">) {
  if (state === "ready") return nothing;
  if (state === "failed") {
    return html`<div class="waiting" role="alert">
      <p>${say("pages.failed")}</p>
      ${cause ? html`<p><small>${say("pages.cause", { cause })}</small></p>` : nothing}
      <button type="button" class="st-button" @click=${() => location.reload()}>${say("pages.again")}</button>
    </div>`;
  }
  const text = say(`pages.${state}`);
  const bar =
    state === "loading"
      ? html`<progress aria-label=${text} max="1" value=${0.04 + 0.9 * loaded}></progress>`
      : html`<progress aria-label=${text}></progress>`;
  return html`<div class="waiting" data-state=${state} role="status">${bar}<p>${text}</p></div>`;
}

export function entitle(title: string): void {
  document.title = [title, say("pages.name")].filter(Boolean).join(" · ");
}
