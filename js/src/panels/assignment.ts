/** The assignment strip: the student's name, the deals, and Hand in. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import type { StoredWork } from "../keeping/work";
import type { Assignment, SetDeal } from "../table/protocol";
import { button } from "./controls";
import { handedLine, handInButton, isJustHandedIn } from "./hand-in";
import { correction, signing, studentButton } from "./student";

export function assignmentStrip(context: Context) {
  const { state, words, link } = context;
  const { assignment } = state;
  if (!assignment?.name) return nothing;
  const { name, deals, practising } = assignment;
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
    ${studentButton(context, name)}
    ${chips}
    ${handInButton(context, "hand_in")}
    ${isDue ? html`<small data-name="due">${words.say("assignment.due")}</small>` : nothing}
    ${practice}
    ${link.work.failing ? html`<small role="alert">${words.say("assignment.unsaved")}</small>` : nothing}
    ${correction(context, name)}
  </div>`;
}

/** It lies over the empty table until the student has given a name. */
export function nameCard(context: Context) {
  const { state, words } = context;
  const { assignment } = state;
  if (!assignment || assignment.name) return nothing;
  const continuing = ({ name, ended }: StoredWork) => {
    const done = Object.keys(assignment.ended).filter((game) => ended?.[game]).length;
    return words.say("assignment.continue", { name, done, deals: assignment.deals.length });
  };
  return html`<div class="st-name-card st-paper">
    <p><b>${words.say("assignment.lead", { count: assignment.deals.length })}</b></p>
    <p>${words.say("assignment.how")}</p>
    ${signing(context, continuing)}
  </div>`;
}

/** What the ending offers in place of a new deal. */
export function onwardButton(context: Context, { deals }: Assignment) {
  const next = deals.find(({ status }) => status === "playing");
  if (!next && context.state.mode !== "free") return nothing;
  return next
    ? button(context, "next_deal", { type: "go_to_deal", deal: next.deal }, { primary: true })
    : handInButton(context, "hand_in_all", true);
}

function chip({ state, words, link }: Context, { deal, status, score }: SetDeal) {
  const label = words.say(`assignment.${status}`, { deal, score });
  return html`<button type="button" class="st-button" data-name="set_deal" data-status=${status}
    aria-current=${deal === state.assignment?.current} aria-label=${label} title=${label}
    @click=${() => link.send({ type: "go_to_deal", deal })}>${deal}${status === "playing" ? "" : " ✓"}</button>`;
}

export function handInNotice(context: Context) {
  const { assignment } = context.state;
  if (!assignment || !isJustHandedIn(context)) return nothing;
  const deals = assignment.deals.length;
  const done = assignment.deals.filter(({ status }) => status !== "playing").length;
  const soFar = html`<p>${context.words.say("assignment.so_far", { done, deals })}</p>`;
  const close = button(context, "close", () => context.change({ handedIn: null }));
  return html`<div class="st-notice st-hand-in st-paper">
    ${handedLine(context, done < deals ? soFar : nothing, close)}
  </div>`;
}
