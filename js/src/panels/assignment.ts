/** The assignment strip: the student's name, the deals, and Hand in. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import { type StoredWork, signing } from "../keeping/work";
import type { Assignment, SetDeal } from "../table/protocol";
import { button } from "./controls";
import { handInButton } from "./hand-in";
import { nameEntry } from "./name-entry";

export function assignmentStrip(context: Context) {
  const { state, words, local, link } = context;
  const { assignment } = state;
  if (!assignment?.name) return nothing;
  const { name, deals, practising } = assignment;
  const renaming = local.renaming === "no" ? "yes" : "no";
  const chips = html`<span class="st-deals">${deals.map((deal) => chip(context, deal))}</span>`;
  const isDue = deals.every(({ status }) => status !== "playing") && link.work.isDue(assignment);
  const practice = practising ? html`<small>${words.say("assignment.practice")}</small>` : nothing;
  if (state.mode !== "free") {
    if (deals.length === 1 && !practising) return nothing;
    return html`<div class="st-assignment" role="group" aria-label=${words.say("assignment.title")}>
      ${chips} ${practice}
    </div>`;
  }
  return html`<div class="st-assignment" role="group" aria-label=${words.say("assignment.title")}>
    <button type="button" class="st-button st-student" data-name="student"
      title=${words.say("assignment.change", { name })} aria-label=${words.say("assignment.change", { name })}
      aria-expanded=${local.renaming !== "no"} @click=${() => context.change({ renaming })}><bdi>${name}</bdi></button>
    ${chips}
    ${handInButton(context, "hand_in")}
    ${isDue ? html`<small data-name="due">${words.say("assignment.due")}</small>` : nothing}
    ${practice}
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
  const begin = (name: string) => link.send(signing(name, link.work.of(assignment, name)));
  return html`<div class="st-name-card st-paper">
    <p><b>${words.say("assignment.lead", { count: assignment.deals.length })}</b></p>
    <p>${words.say("assignment.how")}</p>
    ${nameEntry(context, "", begin, html`<button class="st-button" data-name="begin" data-primary>${words.say("button.begin")}</button>`)}
    ${latest ? offer(context, assignment, latest) : nothing}
  </div>`;
}

/** What the ending offers in place of a new deal. */
export function onwardButton(context: Context, { deals }: Assignment) {
  const next = deals.find(({ status }) => status === "playing");
  if (!next && context.state.mode !== "free") return nothing;
  return next
    ? button(context, "next_deal", { type: "go_to_deal", deal: next.deal }, { primary: true })
    : handInButton(context, "hand_in_all", { primary: true });
}

function chip({ state, words, link }: Context, { deal, status, score }: SetDeal) {
  const label = words.say(`assignment.${status}`, { deal, score });
  return html`<button type="button" class="st-button" data-name="set_deal" data-status=${status}
    aria-current=${deal === state.assignment?.current} aria-label=${label} title=${label}
    @click=${() => link.send({ type: "go_to_deal", deal })}>${deal}${status === "playing" ? "" : " ✓"}</button>`;
}

function offer(context: Context, { deals }: Assignment, work: StoredWork) {
  const done = Object.values(work.games).filter((game) => game.done).length;
  const facts = { name: work.name, done, deals: deals.length };
  const text = context.words.say("assignment.continue", facts);
  return button(context, "continue", signing(work.name, work), { text });
}

/** Enter alone does neither, since only the student knows whether the games are theirs. */
function correction(context: Context, assignment: Assignment, name: string) {
  const { link, words, local, root } = context;
  const typed = () => root.querySelector<HTMLInputElement>("[name=student]")?.value.trim() ?? "";
  const rename = () => {
    const other = link.work.of(assignment, typed());
    const isTaken = other !== undefined && other.name !== name;
    if (!isTaken) link.send({ type: "correct_name", name: typed() });
    context.change({ renaming: isTaken ? "taken" : "no" });
  };
  const afresh = () => {
    if (typed() && typed() !== name) link.send(signing(typed(), link.work.of(assignment, typed())));
    else link.send({ type: "start_afresh" });
    context.change({ renaming: "no", handedIn: null });
  };
  const ask = (typed: string) => context.change({ renaming: typed === name ? "no" : "which" });
  const says = local.renaming === "yes" ? "kept" : local.renaming;
  return html`<div class="st-correction st-paper">
    ${nameEntry(context, name, ask, [button(context, "afresh", afresh), button(context, "rename", rename)])}
    <p role="status" ?data-asks=${says !== "kept"}>${words.say(`assignment.${says}`, { name })}</p>
  </div>`;
}
