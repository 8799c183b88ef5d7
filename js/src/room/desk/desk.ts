/** The teacher's private side: the controls, the notes, and who needs help. */
import { html, nothing } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import type { Cue, Desk, Knock, Trouble } from "../protocol";
import { button, type Context, mayAct, seated } from "../teacher/context";
import { panels } from "./panels";

export const notice = (text: unknown, ...actions: unknown[]) =>
  html`<div class="st-room-notice" role="status"><span>${text}</span>${actions}</div>`;

export function controls(context: Context, { stamp, next, canGoBack }: Desk) {
  const { state, words } = context;
  if (!state.shown || !mayAct(state)) return nothing;
  const pause = state.isPaused ? "unpause" : "pause";
  return html`${canGoBack ? button(context, "back", { type: "back", stamp }) : nothing}
    ${button(context, pause, { type: "pause", on: !state.isPaused })}
    ${next ? button(context, "next", { type: "next", stamp }, true, words.say(`desk.next_${next}`)) : nothing}`;
}

export function notices(context: Context, desk: Desk) {
  const { state, words } = context;
  if (state.ended) return notice(words.sentence(state.ended));
  const knock = ({ name, newName, number, online }: Knock) =>
    notice(
      `${words.say(newName ? "room.knock_rename" : "room.knock", { name, new_name: newName ?? "", number })}
        ${online && !newName ? words.say("room.knock_online") : ""}`,
      button(context, newName ? "rename" : "admit", { type: "admit", number }, true),
      button(context, "refuse", { type: "refuse", number }),
    );
  const offers = desk.offers.slice(0, 1).map(({ id, says, ...labels }) =>
    notice(
      words.sentence(says),
      (["same", "other"] as const).map((name) => {
        const action = { type: "decide", offer: id, same: name === "same" } as const;
        return button(context, name, action, false, words.sentence(labels[name]));
      }),
    ),
  );
  return html`${desk.knocks.slice(0, 5).map(knock)}${offers}
    ${desk.needsCell ? notice(words.say("room.needs_cell")) : nothing}`;
}

/** `screen` is the stage, which goes to full screen by itself. */
export function desk(context: Context, data: Desk, screen: HTMLElement) {
  const { state, words } = context;
  const isLed = state.progress && state.progress[0] < state.progress[1];
  const showing = [
    state.shown &&
      button(context, state.showsLink ? "hide_link" : "show_link", {
        type: "link",
        on: !state.showsLink,
      }),
    button(context, state.showsNames ? "hide_names" : "show_names", {
      type: "names",
      on: !state.showsNames,
    }),
    isLed &&
      data.next !== "own_pace" &&
      button(context, "own_pace", { type: "own_pace", stamp: data.stamp }),
  ];
  const project = () => open(data.projector ?? "", "sirtommy-projector", "width=960,height=540");
  return html`${state.ended ? nothing : panels(context, data)}
    <div class="st-desk-main">
      <div>
        ${screen}
        <div class="st-desk-row st-desk-controls">${controls(context, data)}</div>
      </div>
      <aside>
        <h3>${words.say("desk.projector")}</h3>
        <div class="st-desk-row">
          ${document.fullscreenEnabled ? button(context, "full", () => screen.requestFullscreen()) : nothing}
          ${state.ended ? nothing : [button(context, "window", project), ...showing.filter(Boolean)]}
        </div>
        ${cues(context, data.cues)} ${troubles(context, data.troubles)} ${help(context, data)}
      </aside>
    </div>`;
}

function cues({ words }: Context, all: Cue[]) {
  const cue = (it: Cue) => html`<div class="st-desk-cue">
    ${it.minutes ? html`<b>${words.say("desk.minutes", { count: it.minutes })}</b>` : nothing}${unsafeHTML(it.html)}</div>`;
  return all.length ? html`<h3>${words.say("desk.notes")}</h3>${all.map(cue)}` : nothing;
}

function troubles({ state, words }: Context, all: Trouble[]) {
  const row = ({ question, typed, names, stuck }: Trouble) => html`<li>
    <b>${names.length + stuck.length} ×</b>
    <div><q>${typed}</q>
      ${state.shown?.kind === "give" ? html`<small>${words.say("room.column_question", { number: question })}</small>` : nothing}
      ${stuck.length ? html`<strong>${words.say("desk.stuck", { names: stuck.join(", ") })}</strong>` : nothing}
      ${names.length ? html`<span>${names.join(", ")}</span>` : nothing}</div>
  </li>`;
  return all.length
    ? html`<h3>${words.say("desk.wrong")}</h3><ul class="st-desk-troubles">${all.map(row)}</ul>`
    : nothing;
}

function help({ state, words }: Context, { isLocal, takesEight, otherHosts }: Desk) {
  if (state.ended) return nothing;
  const eight = takesEight ? html`<p>${words.say("room.takes_eight")}</p>` : nothing;
  if (seated(state).some((each) => each.online)) return eight;
  if (isLocal) return html`<p>${words.say("room.only_here")}</p>`;
  const tips = [
    "wifi",
    "mobile_data",
    "firewall",
    ...(otherHosts.length ? ["host"] : []),
    "hotspot",
  ];
  return html`${eight}<h3>${words.say("room.cannot_join")}</h3>
    <ul>${tips.map((tip) => html`<li>${words.say(`room.try_${tip}`, { hosts: otherHosts })}</li>`)}</ul>`;
}
