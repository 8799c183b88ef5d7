/** The one drawer that holds everything beyond the cards. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import type { Panel, Snapshot } from "../table/protocol";
import { coach } from "./coach";
import { habits } from "./habits";
import { help } from "./help";
import { history } from "./history";
import { odds } from "./odds";

const PANELS: Record<Panel, (context: Context) => unknown> = { odds, coach, history, habits, help };

export function availablePanels({ settings, odds }: Snapshot): Panel[] {
  const offered: Record<Panel, boolean> = {
    odds: Boolean(odds),
    coach: settings.hints,
    history: settings.undo || settings.hints,
    habits: settings.hints && settings.panel === "habits", // the deal menu opens it
    help: true,
  };
  return (Object.keys(PANELS) as Panel[]).filter((panel) => offered[panel]);
}

export function drawer(context: Context) {
  const { state, words, link } = context;
  const open = state.settings.panel;
  if (!open || !availablePanels(state).includes(open)) return nothing;
  const panels = open === "habits" ? [open] : availablePanels(state);
  const show = (value: Panel | null) => () => link.send({ type: "set", name: "panel", value });
  const tab = (panel: Panel) => html`<button type="button" data-name=${panel}
    aria-pressed=${panel === open} aria-label=${words.say(`button.${panel}`)} @click=${show(panel)}>
    ${panel === "help" && panels.length > 2 ? "?" : words.say(`button.${panel}`)}
  </button>`;
  return html`<div class="st-drawer st-paper">
    <div class="st-tabs" role="group" aria-label=${words.say("button.drawer")}>
      ${panels.map(tab)}
      <button type="button" data-name="close" aria-label=${words.say("button.close")}
        @click=${show(null)}>×</button>
    </div>
    <div class="st-panel" data-panel=${open} role="group" tabindex="0"
      aria-label=${words.say(`button.${open}`)}>${PANELS[open](context)}</div>
  </div>`;
}
