/**
 * Fits a widget to the browser that shows it. `page/body.html` does the same for a whole page.
 *
 * `browsers.json` names the oldest browsers that we build for. Its `newEnough` asks for one piece
 * of CSS that came with each of them: `lh` in Safari, `color-mix` in Chrome and `:has` in Firefox.
 */
import { newEnough, oldest } from "./browsers.json";
import { LANGUAGES, Words } from "./text";

export function fitToBrowser(el: HTMLElement): void {
  // A translator replaces text nodes, and lit-html would then update the ones that are gone.
  el.setAttribute("translate", "no");
  if (CSS.supports(newEnough) || document.getElementById("st-old-browser")) return;
  for (const language of LANGUAGES) {
    const notice = el.appendChild(document.createElement("p"));
    notice.lang = language;
    notice.textContent = new Words(language).say("browser.old", oldest);
  }
}
