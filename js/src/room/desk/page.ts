/** The page of `sirtommy teach`, and of the projector. Its views are the notebook's own bundle. */
import { html, render } from "lit-html";
import type { Batch } from "../../link/queue";
import { type Bundle, mount } from "../../page/mount";
import { followTheme } from "../../page/theme";
import { pickLanguage, Words } from "../../text";

const ASK_EVERY = 250; // ms

const bundle: Bundle = (await import(new URL("teacher.js", import.meta.url).href)).default;
const names = (document.documentElement.dataset.views ?? "").split(" ");
const hosts = new Map(names.map((name) => [name, document.createElement("main")]));
let [open] = names;
let language: string | null = null;

/** Posts a view's actions as they come, and between them asks for news while it is in sight. */
async function follow(name: string, host: HTMLElement): Promise<never> {
  let [batch, seen, wake]: [Batch | undefined, string, () => void] = [undefined, "", () => {}];
  const widget = mount(bundle, host, (latest) => {
    batch = latest;
    wake();
  });
  for (;;) {
    const body = JSON.stringify({ batch, seen });
    const isWanted = batch || name === open;
    batch = undefined; // The queue sends it again until it is acknowledged.
    try {
      const answer = isWanted && (await fetch(name, { method: "POST", body }));
      if (answer && !answer.ok) throw new Error(answer.statusText);
      if (answer && answer.status === 200) {
        const { version, snapshot } = await answer.json();
        const isFirst = !seen;
        seen = version;
        language = snapshot.language;
        widget.show(snapshot);
        if (isFirst) draw();
      }
    } catch {
      seen = "";
      widget.lose();
    }
    await new Promise<void>((done) => {
      wake = done;
      setTimeout(done, batch ? 0 : ASK_EVERY);
    });
  }
}

function draw(): void {
  const words = new Words(pickLanguage(language, navigator.languages));
  document.documentElement.lang = words.language;
  document.title = words.say(names.length > 1 ? "page.desk" : "page.projector");
  const tab = (name: string) => html`<button type="button" class="st-button" data-name="tab-${name}"
    aria-pressed=${name === open} @click=${() => {
      open = name;
      draw();
    }}>${words.say(`page.${name}`)}</button>`;
  for (const [name, host] of hosts) host.hidden = name !== open;
  render(
    html`<nav class="st" ?hidden=${names.length < 2}>${names.map(tab)}</nav>${hosts.values()}`,
    document.body,
  );
  document.body.dataset.stage = "shown";
  takeKeys();
}

/** A clicker must work without a click on the page. */
function takeKeys(): void {
  if (open === "room")
    document.querySelector<HTMLElement>(".st-room-frame")?.focus({ preventScroll: true });
}

followTheme();
addEventListener("click", ({ target }) => target === document.documentElement && takeKeys());
for (const [name, host] of hosts) follow(name, host);
