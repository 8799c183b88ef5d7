/** The assignment strip: the student's name, the deals, and Hand in. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import type { StoredWork } from "../keeping/work";
import type { Assignment, SetDeal } from "../link/protocol";
import { button } from "./controls";
import { handInButton } from "./hand-in";

export function assignmentStrip(context: Context) {
  const { state, words, local, link } = context;
  const { assignment } = state;
  if (!assignment?.name) return nothing;
  const { name, deals, practising } = assignment;
  const renaming = local.renaming === "no" ? "yes" : "no";
  return html`<div class="st-assignment" role="group" aria-label=${words.say("assignment.title")}>
    <button type="button" class="st-button st-student" data-name="student"
      title=${words.say("assignment.change", { name })} aria-label=${words.say("assignment.change", { name })}
      aria-expanded=${local.renaming !== "no"} @click=${() => context.change({ renaming })}><bdi>${name}</bdi></button>
    <span class="st-deals">${deals.map((deal) => chip(context, deal))}</span>
    ${handInButton(context, "hand_in")}
    ${practising ? html`<small>${words.say("assignment.practice")}</small>` : nothing}
    ${link.games.failing ? html`<small role="alert">${words.say("assignment.unsaved")}</small>` : nothing}
    ${local.renaming === "no" ? nothing : correction(context, assignment, name)}
  </div>`;
}

/** It lies over the empty table until the student has given a name. */
export function nameCard(context: Context) {
  const { state, words, link } = context;
  const { assignment } = state;
  if (!assignment || assignment.name) return nothing;
  const latest = link.work.latest(assignment);
  const begin = (name: string) => sign(context, name, link.work.of(assignment, name));
  return html`<div class="st-name-card st-paper">
    <p><b>${words.say("assignment.lead", { count: assignment.deals.length })}</b></p>
    <p>${words.say("assignment.how")}</p>
    ${nameEntry(context, "", "begin", begin)}
    ${latest ? offer(context, assignment, latest) : nothing}
  </div>`;
}

/** What the ending offers in place of a new deal. */
export function onwardButton(context: Context, { deals }: Assignment) {
  const next = deals.find(({ status }) => status === "playing");
  return next
    ? button(context, "next_deal", { type: "go_to_deal", deal: next.deal }, { primary: true })
    : handInButton(context, "hand_in_all", { primary: true });
}

function chip({ state, words, link }: Context, { deal, status, score }: SetDeal) {
  const label = words.say(`assignment.${status}`, { deal, score });
  return html`<button type="button" class="st-button" data-name="set_deal" data-status=${status}
    aria-current=${deal === state.deal} aria-label=${label} title=${label}
    @click=${() => link.send({ type: "go_to_deal", deal })}>${deal}${status === "playing" ? "" : " ✓"}</button>`;
}

function offer(context: Context, { deals }: Assignment, work: StoredWork) {
  const done = Object.values(work.games).filter((game) => game.done).length;
  const facts = { name: work.name, done, deals: deals.length };
  const text = context.words.say("assignment.continue", facts);
  return button(context, "continue", () => sign(context, work.name, work), { text });
}

function correction(context: Context, assignment: Assignment, name: string) {
  const { link, words, local } = context;
  const rename = (typed: string) => {
    const other = link.work.of(assignment, typed);
    const isTaken = other !== undefined && other.name !== name;
    context.change({ renaming: isTaken ? "taken" : "no" });
    if (!isTaken) sign(context, typed);
  };
  const afresh = () => {
    context.change({ renaming: "no", handedIn: null });
    link.send({ type: "start_afresh" });
  };
  return html`<div class="st-correction st-paper">
    ${nameEntry(context, name, "rename", rename)}
    <div class="st-entry">
      <small role="status">${words.say(local.renaming === "taken" ? "assignment.taken" : "assignment.kept")}</small>
      ${button(context, "afresh", afresh)}
    </div>
  </div>`;
}

function nameEntry({ words }: Context, name: string, verb: string, use: (name: string) => void) {
  const label = words.say("assignment.ask");
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    use((event.target as HTMLFormElement).querySelector("input")?.value ?? "");
  };
  return html`<form class="st-entry" @submit=${submit}>
    <input type="text" name="student" aria-label=${label} placeholder=${label} .value=${name}
      autocomplete="off" spellcheck="false" dir="auto" />
    <button class="st-button" data-name=${verb} data-primary>${words.say(`button.${verb}`)}</button>
  </form>`;
}

function sign({ link }: Context, name: string, work?: StoredWork): void {
  const records = Object.values(work?.games ?? {}).map(({ record }) => record);
  link.send({ type: "sign", name, records });
}
