/** The second tab: students by pieces of work, and one piece by its questions. */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { repeat } from "lit-html/directives/repeat.js";
import { letterOf } from "../input/host";
import {
  badge,
  button,
  type Context,
  meter,
  openQuestion,
  shownPoints,
  sum,
  typedPoints,
  waitingIn,
} from "./context";
import type { Mark, Piece, Question, Student, Total } from "./protocol";

const HARDEST = 5;
const DOWNLOADS = ["workbook", "csv", "feedback", "report"] as const;

export function classTab(context: Context) {
  const { contents, local, link, words } = context;
  const piece = contents.pieces.find(({ id }) => id === contents.opened);
  if (local.isGrid && piece) {
    return link.underWay.some(({ type }) => type === "open") ? nothing : grid(context, piece);
  }
  const waiting = waitingIn(contents.pieces.flatMap(({ totals }) => totals));
  const whole = html`<div class="st-book-bar"><b>${words.say("screen.download")}</b>
      ${DOWNLOADS.map((what) => button(context, what, { type: "download", what }))}
      ${waiting ? html`<span class="st-book-dim">${words.say("screen.not_in_totals", { count: waiting })}</span>` : nothing}</div>
    <div class="st-book-class"><div>${totals(context)}</div><aside>${hardest(context)}${missing(context)}</aside></div>`;
  return html`${notes(context)}
    ${piece ? whole : html`<p class="st-book-empty">${words.say("screen.empty")}</p>`}
    ${dropped(context)}`;
}

function totals(context: Context) {
  const { contents, words } = context;
  const { students, pieces } = contents;
  const open = (piece: string) => {
    if (piece !== contents.opened) context.link.send({ type: "open", piece });
    context.change({ isGrid: true, cell: null }, "tbody input");
  };
  const row = ({ name }: Student, at: number) => {
    const own = pieces.flatMap(({ totals }) => totals[at] ?? []);
    const points = sum(own.map((each) => each.points ?? 0));
    const all = { points, outOf: sum(own.map(({ outOf }) => outOf)), waiting: 0 };
    return html`<tr><th scope="row">${name}</th>${own.map((each) => total(context, each))}
      ${pieces.length > 1 ? total(context, all) : nothing}</tr>`;
  };
  return html`<div class="st-book-table" tabindex="0" role="group" aria-label=${words.say("screen.tab_class")}><table>
    <thead><tr><th scope="col">${words.say("screen.student")}</th>
      ${pieces.map(({ id, title }) => html`<th scope="col"><button type="button" class="st-book-link" data-name="piece" @click=${() => open(id)}>${title}</button></th>`)}
      ${pieces.length > 1 ? html`<th scope="col">${words.say("screen.total")}</th>` : nothing}</tr></thead>
    <tbody>${students.map(row)}</tbody></table></div>
    <p class="st-book-dim">${words.say("screen.press_a_title")}</p>`;
}

function total(context: Context, { points, outOf, waiting }: Total) {
  if (points === null) {
    return html`<td class="st-book-total"><em>${context.words.say("screen.nothing")}</em></td>`;
  }
  return html`<td class="st-book-total"><div><span><b>${shownPoints(context, points)}</b>/${shownPoints(context, outOf)}</span>
    ${waiting ? badge(context, waiting) : meter(outOf ? points / outOf : null)}</div></td>`;
}

function hardest(context: Context) {
  const { contents, words } = context;
  const found = contents.pieces
    .flatMap((piece) => piece.questions.map((it, at) => ({ ...it, piece, number: at + 1 })))
    .flatMap(({ share, ...rest }) => (share === null || share === 1 ? [] : { share, ...rest }))
    .sort((a, b) => a.share - b.share);
  if (!found.length) return nothing;
  return html`<h3>${words.say("screen.hardest")}</h3><ol>${found.slice(0, HARDEST).map(
    ({ id, piece, number, text, share }) =>
      html`<li><button type="button" data-name="hard" @click=${() => openQuestion(context, piece.id, id)}>
        <span>${text}</span>
        <small>${words.say("screen.hard", { title: piece.title, number, share: words.percent(share) })}</small></button></li>`,
  )}</ol>`;
}

function missing({ contents: { pieces, students }, words }: Context) {
  const lists = pieces.flatMap(({ title, totals }) => {
    const names = students.filter((_, at) => totals[at]?.points === null).map(({ name }) => name);
    const shown = names.length < students.length ? names.join(", ") : words.say("screen.everybody");
    return names.length ? html`<p><b>${title}</b><br />${shown}</p>` : [];
  });
  return lists.length ? html`<h3>${words.say("screen.missing")}</h3>${lists}` : nothing;
}

function notes({ contents: { notes, pieces }, words }: Context) {
  if (!notes.length) return nothing;
  return html`<details class="st-book-notes" ?open=${notes.length < 4 || !pieces.length}>
    <summary>${words.say("screen.notes", { count: notes.length })}</summary>
    <ul>${notes.map((note) => html`<li>${note}</li>`)}</ul></details>`;
}

function dropped(context: Context) {
  return context.contents.dropped.map(
    ([piece, title]) =>
      html`<p class="st-book-bar st-book-dim">${context.words.say("screen.dropped", { title })}
        ${button(context, "bring_back", { type: "bring_back", piece })}</p>`,
  );
}

function grid(context: Context, piece: Piece) {
  const { contents, words, link } = context;
  const graded = contents.questions.filter(({ worth }) => worth);
  const back = () => context.change({ isGrid: false }, "header [data-name=class]");
  const drop = () => {
    link.send({ type: "drop", piece: piece.id });
    back();
  };
  const heading = (question: Question) =>
    html`<th scope="col"><button type="button" class="st-book-link" title=${question.text}
      @click=${() => openQuestion(context, piece.id, question.id)}>${contents.questions.indexOf(question) + 1}</button>
      <small>/${shownPoints(context, question.worth)}</small></th>`;
  const row = (student: Student, at: number) =>
    html`<tr><th scope="row">${student.name}</th>${graded.map((question) => cell(context, question, student, at))}
      ${piece.totals[at] && total(context, piece.totals[at])}</tr>`;
  return html`<div class="st-book-bar">${button(context, "back", back)}<h3>${piece.title}</h3>${button(context, "drop", drop)}</div>
    <p class="st-book-dim" ?hidden=${!graded.length}>${words.say(contents.students.length ? "screen.type_marks" : "screen.roster_first")}</p>
    <div class="st-book-table" data-grid><table>
      <thead><tr><th scope="col">${words.say("screen.student")}</th>${graded.map(heading)}<th scope="col">${words.say("screen.total")}</th></tr></thead>
      <tbody>${repeat(contents.students, ({ id }) => id, row)}</tbody></table></div>
    ${inUse(context)}`;
}

/** One student's answer, with the mark that is still on its way. */
function markOf({ link, contents }: Context, question: Question, student: string) {
  const known = question.cells[contents.students.findIndex(({ id }) => id === student)];
  const sent = link.markOnItsWay(question.id, [student, ""]);
  const own = sent && typeof sent.points !== "string" ? sent.points : (known?.own ?? null);
  const comment = sent?.comment ?? known?.comment ?? "";
  const on = { piece: contents.opened ?? "", question: question.id };
  const change = (changes: Partial<Mark>) =>
    link.send({ type: "mark", ...on, targets: [[student, ""]], points: own, comment, ...changes });
  return { known, own, comment, points: own ?? known?.points ?? null, change };
}

function cell(context: Context, question: Question, student: Student, at: number) {
  const { known, own, comment, points, change } = markOf(context, question, student.id);
  const shown = shownPoints(context, points);
  const earned = points === question.worth ? "right" : points ? "part" : "wrong";
  const number = context.contents.questions.indexOf(question) + 1;
  const { cell } = context.local;
  const isInUse = cell?.student === student.id && cell.question === question.id;
  const enter = ({ target }: Event) => {
    (target as HTMLInputElement).select();
    context.change({ cell: { student: student.id, question: question.id } });
  };
  const typed = ({ target }: Event) => {
    const box = target as HTMLInputElement;
    const given = typedPoints(box.value, question.worth);
    // A slip stays in its box, since the next mark will take the notice away.
    box.ariaInvalid = String(typeof given === "string");
    if (typeof given !== "string") box.value = shown;
    change({ points: given });
  };
  return html`<td data-tone=${points === null ? (known?.waits ? "waits" : nothing) : earned} ?data-own=${own !== null} ?data-comment=${Boolean(comment)}>
    <input type="text" inputmode="decimal" autocomplete="off" data-row=${at} ?data-in-use=${isInUse} placeholder=${known?.waits ? "?" : ""}
      aria-label="${student.name}, ${context.words.say("screen.question", { number })}" title=${known?.typed || nothing}
      .value=${shown} @focus=${enter} @change=${typed} /></td>`;
}

/** What the student typed in the cell that is in use, and a comment for them alone. */
function inUse(context: Context) {
  const { contents, local, words } = context;
  const question = contents.questions.find(({ id }) => id === local.cell?.question);
  const student = contents.students.find(({ id }) => id === local.cell?.student);
  if (!question || !student) return nothing;
  const { known, comment, change } = markOf(context, question, student.id);
  const label = words.say("screen.comment_about");
  return keyed(
    `${student.id} ${question.id}`,
    html`<div class="st-book-cell">
      <p class="st-book-dim"><b>${student.name}</b> · ${contents.questions.indexOf(question) + 1}. ${question.text}</p>
      <p><bdi>${known?.typed || words.say("screen.not_typed")}</bdi></p>
      <input type="text" name="comment" autocomplete="off" aria-label=${label} placeholder=${label} .value=${comment}
        @change=${({ target }: Event) => change({ comment: (target as HTMLInputElement).value })} /></div>`,
  );
}

/** Enter goes along a student's paper, and on to the next one. Says whether the key was ours. */
export function onGridKey({ root, local }: Context, event: KeyboardEvent, target: HTMLElement) {
  const boxes = [...root.querySelectorAll<HTMLElement>("[data-grid] input")];
  const across = boxes.filter(({ dataset }) => dataset.row === "0").length;
  if (target.matches(".st-book-cell input") && event.key === "Enter") {
    root.querySelector<HTMLElement>("[data-grid] [data-in-use]")?.focus();
    return true;
  }
  if (!boxes.includes(target) || !local.cell) return false;
  if (letterOf(event) === "c") {
    root.querySelector<HTMLElement>(".st-book-cell input")?.focus();
    return true;
  }
  const steps = { Enter: 1, ArrowRight: 1, ArrowLeft: -1, ArrowDown: across, ArrowUp: -across };
  const step = steps[event.key as keyof typeof steps];
  if (!step) return false;
  target.blur(); // The last box has no next one, and must be sent too.
  const next = target.ariaInvalid === "true" ? target : boxes[boxes.indexOf(target) + step];
  (next ?? target).focus();
  return true;
}
