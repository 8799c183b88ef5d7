/** The page that a class's link leads to. */
import { html, nothing, render } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import type { FirstConfig, Listed } from "./config";
import { entitle, languageSwitch } from "./frame";
import { handOverDialog, openHandOver, owner } from "./hand-over";
import { choose, language, say, speak } from "./language";
import { notHandedIn } from "./reminders";

export function firstPage(config: FirstConfig): void {
  const draw = () => {
    entitle("");
    render(page(config, draw), document.body);
  };
  const arrive = () => {
    const asked = location.hash.slice(1); // as in a link that ends in #ru
    if (config.languages.includes(asked)) {
      choose(asked);
      history.replaceState(null, "", location.pathname);
    } else speak();
    draw();
  };
  for (const name of ["hashchange", "pageshow", "storage"]) addEventListener(name, arrive);
  arrive();
}

function page(config: FirstConfig, draw: () => void) {
  const { sheets = [], lessons = [] } = config.ours[language()] ?? {};
  const name = owner();
  return html`<header class="felt">
      <nav class="bar">
        <a href="teacher.html">${say("pages.for_teachers")}<span aria-hidden="true"> →</span></a>
        ${languageSwitch(draw)}
      </nav>
      <div class="hero">
        <div>
          <h1>${say("pages.name")}</h1>
          <p>${say("pages.lead")}</p>
          <a class="st-button" data-primary href="play.html">${say("pages.play")}</a>
        </div>
        <div class="picture" aria-hidden="true">${unsafeHTML(config.picture)}</div>
      </div>
    </header>
    <main class="column">
      <div class="desk">
        <span>${name ? say("pages.your_desk", { name }) : say("pages.shared")}</span>
        <button type="button" class="st-button" @click=${openHandOver}>${say("pages.hand_over")}</button>
      </div>
      ${reminders()}
      ${section("from_teacher", config.own)}
      ${section("sheets", sheets)}
      <details class="sequel">
        <summary>${say("pages.lessons")}</summary>
        <p class="dim">${say("pages.lessons_about")}</p>
        ${list(lessons, "links")}
      </details>
      <footer class="dim">
        ${say("pages.kept")} <a href=${config.notebooks}>${say("pages.notebooks")}</a>
      </footer>
      ${handOverDialog()}
    </main>`;
}

function reminders() {
  const waiting = notHandedIn();
  if (!waiting.length) return nothing;
  return html`<section class="caution reminders">
    <h2>${say("pages.unhanded")}</h2>
    <ul>${waiting.map(({ address, title, name }) => html`<li><a href=${address}>${title}</a> · <bdi>${name}</bdi></li>`)}</ul>
    <p>${say("pages.unhanded_why")}</p>
  </section>`;
}

function section(name: string, items: Listed[]) {
  if (!items.length) return nothing;
  return html`<section>
    <h2>${say(`pages.${name}`)}</h2>
    ${name === "from_teacher" ? nothing : html`<p class="dim">${say(`pages.${name}_about`)}</p>`}
    ${list(items, "tiles")}
  </section>`;
}

function list(items: Listed[], look: string) {
  return html`<ul class=${look}>${items.map(({ title, address }) => html`<li><a href=${address}>${title}</a></li>`)}</ul>`;
}
