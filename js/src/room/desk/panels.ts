/** The desk's drawers: setting work, the class, what has been set, and closing the room. */
import { html, nothing } from "lit-html";
import type { Action, Desk, Listed, OnTheShelf, Person } from "../protocol";
import { button, type Context, submitted } from "../teacher/context";

const PANELS = { set: setting, class: people, activities, close };

export function panels(context: Context, desk: Desk) {
  const { local, words } = context;
  const tab = (name: keyof typeof PANELS) => html`<button type="button" class="st-button"
    data-name="panel-${name}" aria-pressed=${local.panel === name}
    ?data-primary=${name === "set" && !local.panel && !context.state.shown}
    @click=${() => context.change({ panel: local.panel === name ? null : name })}>${words.say(`desk.${name}`)}</button>`;
  return html`<div class="st-desk-row">${(Object.keys(PANELS) as (keyof typeof PANELS)[]).map(tab)}</div>
    ${local.panel ? html`<div class="st-desk-panel">${PANELS[local.panel](context, desk)}</div>` : nothing}`;
}

const submit = ({ words }: Context, name: string) =>
  html`<button class="st-button" data-name=${name}>${words.say(`room.${name}`)}</button>`;

function setting(context: Context, { worksheets }: Desk) {
  const say = (key: string) => context.words.say(`desk.${key}`);
  const row = ({ key, title }: OnTheShelf) => html`<li data-sheet=${key}><span>${title}</span>
    ${(["teach", "give", "print"] as const).map((type) => button(context, type, { type, sheet: key }))}</li>`;
  const ask = submitted(({ text = "", answer = "", choices = "" }) =>
    context.send({ type: "ask", text, answer, choices }),
  );
  const play = submitted(({ count, difficulty = "", hints, undo }) =>
    context.send({ type: "play", count: Number(count), difficulty, hints: !!hints, undo: !!undo }),
  );
  return html`<div class="st-desk-wide"><h3>${say("worksheets")}</h3><ul class="st-desk-list">${worksheets.map(row)}</ul></div>
    <form @submit=${ask}>
      <h3>${say("quick")}</h3>
      <label>${say("question")}<input name="text" required autocomplete="off" /></label>
      <label>${say("answer")}<input name="answer" autocomplete="off" /></label>
      <label>${say("choices")}<textarea name="choices" rows="2"></textarea></label>
      ${submit(context, "ask")}
    </form>
    <form @submit=${play}>
      <h3>${say("deals")}</h3>
      <label>${say("count")}<input name="count" type="number" min="1" value="2" required /></label>
      <label>${say("difficulty")}<select name="difficulty">
        ${["easy", "medium", "hard"].map((it) => html`<option value=${it}>${say(it)}</option>`)}</select></label>
      ${["hints", "undo"].map((it) => html`<label class="st-desk-row"><input type="checkbox" name=${it} />${say(it)}</label>`)}
      ${submit(context, "play")}
    </form>`;
}

function people(context: Context, desk: Desk) {
  const { state, words, local } = context;
  const person = ({ seat, name, online }: Person) => html`<button type="button" class="st-button"
    aria-pressed=${local.seat === seat} ?data-away=${!online}
    @click=${() => context.change({ seat: local.seat === seat ? null : seat })}>${name}</button>`;
  const [here, removed] = [false, true].map((it) =>
    desk.people.filter((each) => each.removed === it),
  );
  const roster = submitted(({ text = "" }) => context.send({ type: "roster", text }));
  return html`<div class="st-desk-wide">
      <h3>${words.say(here?.length ? "room.joined" : "room.nobody", { count: here?.length ?? 0 })}</h3>
      <div class="st-desk-row st-desk-people">${here?.map(person)}</div>
      ${removed?.length ? html`<div class="st-desk-row st-desk-people">${words.say("room.removed")} ${removed.map(person)}</div>` : nothing}
      ${editor(context, desk)}
      ${desk.absent.length ? html`<p>${words.say("room.absent", { names: desk.absent.join("; ") })}</p>` : nothing}
      ${button(context, state.locked ? "unlock" : "lock", { type: "lock", on: !state.locked })}
    </div>
    <form @submit=${roster}>
      <h3>${words.say("desk.roster", { count: desk.roster.length })}</h3>
      <label>${words.say("desk.paste")}<textarea name="text" rows="6" .defaultValue=${desk.roster.join("\n")}></textarea></label>
      ${submit(context, "use_roster")}
    </form>`;
}

function editor(context: Context, desk: Desk) {
  const { words, local } = context;
  const chosen = desk.people.find(({ seat }) => seat === local.seat);
  if (!chosen?.name)
    return desk.people.length ? html`<p>${words.say("room.click_a_name")}</p>` : nothing;
  const { seat, name } = chosen;
  const finish = (action: Action) => {
    context.send(action);
    context.change({ seat: null });
  };
  if (chosen.removed)
    return html`<p>${name} ${button(context, "bring_back", () => finish({ type: "bring_back", seat }))}</p>`;
  return html`<form class="st-desk-row" @submit=${submitted(({ name = "" }) => finish({ type: "rename", seat, name }))}>
    <input name="name" required maxlength="100" aria-label=${words.say("room.rename")} .value=${name} />
    ${submit(context, "rename")} ${button(context, "remove", () => finish({ type: "remove", seat }))}
  </form>`;
}

function activities(context: Context, desk: Desk) {
  const row = ({ key, title, isDropped }: Listed) => {
    const types = isDropped ? (["restore"] as const) : (["resume", "reset", "drop"] as const);
    return html`<li><span ?data-away=${isDropped}>${title}</span>
      ${types.map((type) => button(context, type, { type, activity: key }))}</li>`;
  };
  const says = context.words.say(desk.activities.length ? "desk.about_reset" : "desk.nothing_set");
  return html`<div class="st-desk-wide"><ul class="st-desk-list">${desk.activities.map(row)}</ul><p>${says}</p></div>`;
}

function close(context: Context) {
  return html`<div><p>${context.words.say("desk.about_closing")}</p>
    ${button(context, "close", { type: "close" }, true)}</div>`;
}
