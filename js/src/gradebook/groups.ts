/** One question's answers in groups. A click or a key gives a group its points. */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { letterOf } from "../input/host";
import { button, type Context, openQuestion, shownPoints, sum, typedPoints } from "./context";
import type { Group, Mark, Question } from "./protocol";

const MOST_SPELLINGS = 4;
const MOST_BUTTONS = 5;
const MOST_BY_DIGIT = 9;
const SIGNS = { doubtful: "?", written: "✎", wrong: "✗", right: "✓", noted: "·" };

/** With the marks that are still on their way. */
function groupsOf({ link }: Context, question: Question): Group[] {
  return question.groups.map((group) => {
    const sent = group.targets[0] && link.markOnItsWay(question.id, group.targets[0]);
    const given = sent && typeof sent.points !== "string" ? sent.points : group.given;
    return { ...group, given, comment: sent?.comment ?? group.comment };
  });
}

/** The open question's groups, in the order first seen. */
function rowsOf(context: Context, question: Question): Group[] {
  const { local, link } = context;
  if (!link.underWay.some(({ type }) => type === "key" || type === "open")) {
    local.order = [...new Set([...local.order, ...question.groups.map(({ id }) => id)])];
  }
  const place = ({ id }: Group) => local.order.indexOf(id);
  return groupsOf(context, question).sort((a, b) => place(a) - place(b));
}

export function isMarked(context: Context, question: Question): boolean {
  return !groupsOf(context, question).some((group) => waits(question, group));
}

function waits(question: Question, { given, checked }: Group): boolean {
  return question.worth > 0 && (given ?? checked) === null;
}

function waitingGroups(context: Context, question: Question): Group[] {
  return rowsOf(context, question).filter((group) => waits(question, group));
}

function tickedIn(context: Context, question: Question): Group[] {
  return rowsOf(context, question).filter(({ id }) => context.local.ticked.includes(id));
}

function namesIn({ spellings }: Group): string[] {
  return spellings.flatMap(({ names }) => names);
}

/** Groups that come to the same mark go in one action. */
function send(context: Context, question: Question, rows: Group[], change: Partial<Mark>): void {
  const marks = new Map<string, Mark>();
  for (const { given, comment, targets } of rows) {
    const on = { piece: context.contents.opened ?? "", question: question.id };
    const mark: Mark = { type: "mark", ...on, points: given, comment, targets: [], ...change };
    const same = JSON.stringify(mark);
    marks.set(same, { ...mark, targets: [...(marks.get(same)?.targets ?? []), ...targets] });
  }
  for (const mark of marks.values()) context.link.send(mark);
}

/** By a key, it goes on to the next group that waits. A click leaves the page where it is. */
function give(
  context: Context,
  question: Question,
  rows: Group[],
  points: Mark["points"],
  goesOn = false,
): void {
  const hasWaited = rows.some((group) => waits(question, group));
  send(context, question, rows, { points });
  const ticked = context.local.ticked.filter((id) => !rows.some((group) => group.id === id));
  if (!goesOn || !hasWaited) {
    context.change({ ticked });
    return;
  }
  const { order, row } = context.local;
  const left = waitingGroups(context, question);
  const isBelow = ({ id }: Group) =>
    rows.length === 1 && order.indexOf(id) > order.indexOf(row ?? "");
  const next = left.find(isBelow) ?? left[0];
  context.change(
    { ticked, row: next?.id ?? row },
    next ? "[data-cursor]" : ".st-book-onward button",
  );
}

export function groups(context: Context, question: Question) {
  const { local, words } = context;
  const rows = rowsOf(context, question);
  if (!rows.length) {
    return html`<p class="st-book-empty" tabindex="0" data-cursor>${words.say("screen.no_answers")}</p>`;
  }
  if (!rows.some(({ id }) => id === local.row)) {
    local.row = (rows.find((group) => waits(question, group)) ?? rows[0])?.id ?? null;
  }
  const comments = new Set(rows.map(({ comment }) => comment).filter(Boolean));
  return html`<ul class="st-groups">${repeat(
    rows,
    ({ id }) => id,
    (group) => row(context, question, group),
  )}</ul>
    <datalist id="st-comments-${question.id}">${[...comments].map((text) => html`<option value=${text}></option>`)}</datalist>
    ${together(context, question)}`;
}

function row(context: Context, question: Question, group: Group) {
  const { local, words, state, contents } = context;
  const { id, spellings, verdict, given, comment } = group;
  const [names, isCursor, isTicked] = [namesIn(group), id === local.row, local.ticked.includes(id)];
  const tabindex = isCursor ? 0 : -1;
  const points = given ?? group.checked;
  const earned = points === question.worth ? "right" : points ? "part" : "wrong";
  const tone = waits(question, group) ? "waits" : question.worth ? earned : "noted";
  const text = spellings[0]?.typed ?? "";
  const acting = () => (isTicked ? tickedIn(context, question) : [group]);
  const small = (name: string, press: () => void) =>
    html`<button type="button" class="st-book-link" data-name=${name} tabindex=${tabindex} @click=${press}>${words.say(`screen.${name}`)}</button>`;
  const project = () =>
    context.link.send({
      type: "project",
      piece: contents.opened ?? "",
      question: question.id,
      text,
    });
  return html`<li role="group" tabindex=${tabindex} ?data-cursor=${isCursor} data-tone=${tone} ?data-ticked=${isTicked}
    aria-label="${text}. ${words.say("screen.students", { count: names.length })}. ${points === null ? words.say(`screen.is_${verdict}`) : words.say("screen.points_of", { points: shownPoints(context, points), most: shownPoints(context, question.worth) })}"
    @focusin=${() => isCursor || context.change({ row: id })}>
    <input type="checkbox" tabindex="-1" aria-label=${words.say("screen.tick")} .checked=${live(isTicked)} @change=${() => tick(context, id)} />
    <div>
      <p class="st-typed" ?data-long=${question.isWritten}>${spellings
        .slice(0, MOST_SPELLINGS)
        .map(
          ({ typed, right: key }) =>
            html`<span><bdi>${typed}</bdi>${key === null || verdict === "right" ? nothing : html` <small>${words.say("screen.their_key", { key })}</small>`}</span>`,
        )}${spellings.length > MOST_SPELLINGS ? html`<span>…</span>` : nothing}</p>
      <p class="st-book-dim st-book-who" title=${names.join(", ")}>
        ${question.worth && verdict !== "written" ? html`<span data-verdict=${verdict}>${SIGNS[verdict]} ${words.say(`screen.is_${verdict}`)}</span> · ` : nothing}
        ${names.length > 1 ? html`<b>${words.say("screen.students", { count: names.length })}:</b> ` : nothing}${names.join(", ")}</p>
      ${local.editing === id ? commentBox(context, question, comment, acting) : comment ? html`<p class="st-book-comment">${comment}</p>` : nothing}
    </div>
    <div class="st-book-give">
      ${pointButtons(context, question, group, acting, tabindex)}
      <p>${small("comment", () => context.change({ editing: id }, "[name=comment]"))}
        ${given === null ? nothing : small("take_back", () => give(context, question, acting(), null))}
        ${state.isLive && question.isWritten && contents.projected !== text ? small("project", project) : nothing}</p>
    </div>
  </li>`;
}

function pointButtons(
  context: Context,
  question: Question,
  group: Group | null,
  acting: () => Group[],
  tabindex: number,
) {
  const { worth } = question;
  if (!worth) return nothing;
  const isFew = Number.isInteger(worth) && worth > 1 && worth <= MOST_BUTTONS;
  const steps = isFew ? [...Array(worth + 1).keys()] : [0, worth / 2, worth];
  const points = group ? (group.given ?? group.checked) : null;
  const other = points === null || steps.includes(points) ? "" : shownPoints(context, points);
  const typed = (event: Event) => {
    const box = event.target as HTMLInputElement;
    const given = typedPoints(box.value, worth);
    box.value = other;
    if (typeof given === "string") send(context, question, acting(), { points: given });
    else give(context, question, acting(), given, box.matches(":focus"));
  };
  return html`<div class="st-points" ?data-own=${group?.given != null}>${steps.map(
    (
      step,
    ) => html`<button type="button" data-points=${step} tabindex="-1" aria-pressed=${step === points}
      @click=${() => give(context, question, acting(), step)}>${step === 0.5 ? "½" : shownPoints(context, step)}</button>`,
  )}<input type="text" name="points" inputmode="decimal" autocomplete="off" placeholder="…" tabindex=${tabindex}
    aria-label=${context.words.say("screen.other_points")} title=${context.words.say("screen.other_points")}
    .value=${other} @change=${typed} /></div>`;
}

function commentBox(context: Context, question: Question, comment: string, acting: () => Group[]) {
  const label = context.words.say("screen.comment_about");
  const leave = ({ target }: Event) => {
    const typed = (target as HTMLInputElement).value;
    if (typed !== comment) send(context, question, acting(), { comment: typed });
    context.change({ editing: null });
  };
  return html`<input type="text" name="comment" list="st-comments-${question.id}" autocomplete="off"
    aria-label=${label} placeholder=${label} value=${comment} @blur=${leave} />`;
}

function tick(context: Context, id: string): void {
  const { ticked } = context.local;
  context.change({
    ticked: ticked.includes(id) ? ticked.filter((it) => it !== id) : [...ticked, id],
  });
}

function tickWaiting(context: Context, question: Question): void {
  context.change({ ticked: waitingGroups(context, question).map(({ id }) => id) });
}

/** The bar that gives all the ticked groups their points at once. */
function together(context: Context, question: Question) {
  const ticked = tickedIn(context, question);
  const count = sum(ticked.map((group) => namesIn(group).length));
  const hasMany = waitingGroups(context, question).length > 1;
  if (!count && !hasMany) return nothing;
  return html`<div class="st-book-together" ?data-on=${count > 0}>
    <span role="status">${context.words.say(count ? "screen.ticked" : "screen.tick_some", { count })}</span>
    ${count ? pointButtons(context, question, null, () => ticked, 0) : nothing}
    ${count ? button(context, "untick", () => context.change({ ticked: [] })) : button(context, "tick_waiting", () => tickWaiting(context, question))}
  </div>`;
}

/** Says whether the key was one of ours. */
export function onGroupKey(context: Context, event: KeyboardEvent, target: HTMLElement): boolean {
  const { contents, local, root, link } = context;
  const question = contents.questions.find(({ id }) => id === local.question);
  const cursor = root.querySelector<HTMLElement>("[data-cursor]");
  if (!question || link.underWay.some(({ type }) => type === "open")) return false;
  if (target.matches("[name=comment]") && ["Enter", "Escape"].includes(event.key)) {
    cursor?.focus();
    return true;
  }
  if (target.matches("input[type=text], select") || target.closest(".st-book-asks")) return false;
  const rows = rowsOf(context, question);
  const at = rows.findIndex(({ id }) => id === local.row);
  const ticked = tickedIn(context, question);
  const acting = ticked.length ? ticked : rows.slice(at, at + 1);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const turn = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (step) {
    const isOnRows = Boolean(target.closest(".st-groups"));
    context.change({ row: rows[at + (isOnRows ? step : 0)]?.id ?? local.row }, "[data-cursor]");
    return true;
  }
  if (turn) {
    const next = contents.questions[contents.questions.indexOf(question) + turn];
    if (next) openQuestion(context, contents.opened ?? "", next.id);
    return true;
  }
  // A key that is held down, or pressed once too often, must not mark an answer that nobody saw.
  if (event.repeat || !target.closest(".st-groups, .st-book-together")) return false;
  const letter = letterOf(event);
  const digit = /^\d$/.test(event.key) ? Number(event.key) : null;
  if (digit !== null && question.worth > MOST_BY_DIGIT) {
    const bar = ticked.length ? root.querySelector(".st-book-together") : cursor;
    bar?.querySelector<HTMLInputElement>("[name=points]")?.select();
    return false;
  }
  if (digit !== null && digit <= question.worth && question.worth) {
    give(context, question, acting, digit, true);
  } else if (letter === "h" && question.worth) {
    give(context, question, acting, question.worth / 2, true);
  } else if (["Backspace", "Delete"].includes(event.key)) give(context, question, acting, null);
  else if (event.key === " " && target === cursor) tick(context, local.row ?? "");
  else if (letter === "a") tickWaiting(context, question);
  else if (letter === "c") {
    const editing = acting.some(({ id }) => id === local.row) ? local.row : acting[0]?.id;
    context.change({ editing }, "[name=comment]");
  } else return false;
  return true;
}
