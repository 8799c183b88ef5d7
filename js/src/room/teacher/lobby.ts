/** The way in, and who has come. */
import { html, nothing } from "lit-html";
import type { Knock, Person } from "../protocol";
import { button, type Context, footer, seated } from "./context";

const QUIET = 3; // the blank margin that a camera needs

export const shortAddress = (url: string) => url.replace(/^http:\/\//, "");

export function lobby(context: Context) {
  const { state, words } = context;
  const [people, address] = [seated(state), shortAddress(state.url)];
  const cut = address.lastIndexOf("/") + 1;
  const removed = state.showsNames ? state.people.filter((each) => each.removed) : [];
  const lock = button(context, state.locked ? "unlock" : "lock", {
    type: "lock",
    on: !state.locked,
  });
  return html`<div class="st-room-lobby" ?data-crowded=${state.showsNames && people.length > 12}>
      ${qr(context)}
      <div>
        <p>${words.say(state.locked ? "room.is_locked" : "room.scan")}</p>
        <a href=${state.url} target="_blank" rel="noreferrer">${address.slice(0, cut)}<wbr /><b>${address.slice(cut)}</b></a>
        <h2 role="status">${words.say(people.length ? "room.joined" : "room.nobody", { count: people.length })}</h2>
        <div class="st-room-people">${people.map((each) => person(context, each))}</div>
        ${people.some((each) => each.online) ? nothing : help(context)}
        ${state.absent.length ? html`<p class="st-room-small">${words.say("room.absent", { names: state.absent.join("; ") })}</p>` : nothing}
        ${removed.length ? html`<div class="st-room-people st-room-small">${words.say("room.removed")} ${removed.map((each) => person(context, each))}</div>` : nothing}
      </div>
    </div>
    ${footer(editor(context), state.ended ? nothing : lock)}`;
}

export function knocks(context: Context) {
  const { state, words } = context;
  const knock = ({ name, number, online }: Knock) => html`<div class="st-room-notice">
    <span>${words.say("room.knock", { name: name ?? "", number })}
      ${online ? words.say("room.knock_online") : nothing}</span>
    ${button(context, "admit", { type: "admit", number }, true)}
    ${button(context, "refuse", { type: "refuse", number })}
  </div>`;
  if (state.showsNames || !state.knocks.length) return state.knocks.slice(0, 5).map(knock);
  return html`<div class="st-room-notice" role="status"><span>${words.say("room.knocking")}</span>
    ${button(context, "see_who", { type: "names", on: true }, true)}</div>`;
}

function qr({ state, words }: Context) {
  const side = state.qr.length + 2 * QUIET;
  const squares = state.qr.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + QUIET} ${y + QUIET}h1v1h-1z` : "")),
  );
  return html`<svg viewBox="0 0 ${side} ${side}" role="img" aria-label=${words.say("room.qr")}
    shape-rendering="crispEdges"><path d=${squares.join("")} /></svg>`;
}

function person(context: Context, { seat, name, online }: Person) {
  if (name === null) return html`<i data-on ?data-away=${!online}></i>`;
  const isOpen = context.local.seat === seat;
  return html`<button type="button" class="st-button" aria-pressed=${isOpen} ?data-away=${!online}
    @click=${() => context.change({ seat: isOpen ? null : seat })}>${name}</button>`;
}

function editor(context: Context) {
  const { state, words, local } = context;
  const chosen = state.people.find(({ seat }) => seat === local.seat);
  if (!chosen?.name) {
    const hint = state.showsNames && state.people.length ? words.say("room.click_a_name") : "";
    return html`<span class="st-room-small">${hint}</span>`;
  }
  const { seat, name } = chosen;
  const finish = (action: Parameters<Context["send"]>[0]) => {
    context.send(action);
    context.change({ seat: null });
  };
  if (chosen.removed) {
    const back = () => finish({ type: "bring_back", seat });
    return html`<span>${name} ${button(context, "bring_back", back, true)}</span>`;
  }
  const rename = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = new FormData(event.target as HTMLFormElement).get("name");
    finish({ type: "rename", seat, name: String(typed) });
  };
  return html`<form @submit=${rename}>
    <input name="name" required maxlength="100" aria-label=${words.say("room.rename")} .value=${name} />
    <button class="st-button" data-name="rename" data-primary>${words.say("room.rename")}</button>
    ${button(context, "remove", () => finish({ type: "remove", seat }))}
  </form>`;
}

function help({ state, words }: Context) {
  if (state.isLocal) return html`<p class="st-room-small">${words.say("room.only_here")}</p>`;
  const hosts = state.otherHosts.map((host) => `host="${host}"`);
  const tips = ["wifi", "firewall", ...(hosts.length ? ["host"] : []), "hotspot"];
  return html`<div class="st-room-small">${words.say("room.cannot_join")}
    <ul>${tips.map((tip) => html`<li>${words.say(`room.try_${tip}`, { hosts })}</li>`)}</ul></div>`;
}
