/** The first tab: what the teacher is asked, and then one question at a time. */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { figure } from "../sheet/figure";
import {
  badge,
  button,
  type Context,
  meter,
  openQuestion,
  shownPoints,
  waitingIn,
} from "./context";
import { groups, isMarked } from "./groups";
import type { Offer, Piece, Question, Unknown } from "./protocol";

export function marking(context: Context) {
  const { contents, local, link, words } = context;
  const { offers, unknown, pieces, opened, questions } = contents;
  const piece = pieces.find(({ id }) => id === opened);
  const question =
    questions.find(({ id }) => id === local.question) ??
    questions.find(({ waiting }) => waiting) ??
    questions[0];
  const isTurning = link.underWay.some(({ type }) => type === "open");
  if (!isTurning) local.question = question?.id ?? null;
  const asks = [
    ...offers.map((it) => offer(context, it)),
    ...unknown.map((it) => who(context, it)),
  ];
  return html`${asks.length ? html`<ul class="st-book-asks">${asks}</ul>` : nothing}
    ${context.state.canUndo ? html`<p class="st-book-bar st-book-dim">${words.say("screen.decided")}${button(context, "undo", { type: "undo" })}</p>` : nothing}
    ${projected(context)}
    ${
      piece
        ? html`<div class="st-book-marking" ?inert=${isTurning}>${contentsOf(context, piece)}
            ${question ? keyed(question.id, opening(context, piece, question)) : html`<p class="st-book-empty">${words.say("screen.only_games")}</p>`}</div>`
        : html`<p class="st-book-empty">${words.say("screen.empty")}</p>`
    }`;
}

function offer(context: Context, { id, says, same, other }: Offer) {
  return html`<li role="group" aria-label=${says}><p>${says}</p>
    ${button(context, "same", { type: "decide", offer: id, same: true }, { text: same })}
    ${button(context, "other", { type: "decide", offer: id, same: false }, { text: other })}</li>`;
}

function who(context: Context, { id, name, near }: Unknown) {
  const { contents, words, link } = context;
  const listed = contents.students.filter(({ isListed }) => isListed);
  const says = words.say("screen.unknown", { name });
  const is = (whose: string) => ({ type: "identify" as const, student: id, whose });
  const likely = near.flatMap((name) => listed.filter((student) => student.name === name));
  const choose = (event: SubmitEvent) => {
    event.preventDefault();
    link.send(is(String(new FormData(event.target as HTMLFormElement).get("whose"))));
  };
  return keyed(
    id,
    html`<li role="group" aria-label=${says}><p>${says}</p>
      ${likely.map((each) => button(context, "is", is(each.id), { text: words.say("screen.is", { name: each.name }) }))}
      <form @submit=${choose}>
        <select name="whose" required aria-label=${words.say("screen.who")}>
          <option value="">${words.say("screen.who")}</option>
          <option value=${id}>${words.say("screen.new_student")}</option>
          ${listed.map((each) => html`<option value=${each.id}>${each.name}</option>`)}
        </select>
        <button class="st-button" data-name="identify">${words.say("screen.save")}</button>
      </form></li>`,
  );
}

function projected(context: Context) {
  const { contents, state, words } = context;
  if (!state.isLive || contents.projected === null) return nothing;
  return html`<ul class="st-book-asks" data-tone="noted"><li>
    <p>${words.say("screen.projected", { text: contents.projected })}</p>
    ${button(context, "take_down", { type: "project", piece: "", question: "", text: null })}</li></ul>`;
}

function contentsOf(context: Context, piece: Piece) {
  const { contents, local, words } = context;
  const turn = ({ target }: Event) => {
    context.link.send({ type: "open", piece: (target as HTMLSelectElement).value });
    context.change({ question: null, row: null, ticked: [], order: [] }, "[name=piece]");
  };
  const option = ({ id, title, totals }: Piece) =>
    html`<option value=${id} .selected=${live(id === piece.id)}>${title}${waitingIn(totals) ? ` · ${waitingIn(totals)}` : ""}</option>`;
  return html`<nav aria-label=${words.say("screen.questions")}>
    ${contents.pieces.length > 1 ? html`<select name="piece" aria-label=${words.say("screen.piece")} @change=${turn}>${contents.pieces.map(option)}</select>` : html`<h3>${piece.title}</h3>`}
    <ol>${piece.questions.map(
      ({ id, text, waiting, share }, at) =>
        html`<li><button type="button" aria-current=${id === local.question} title=${text}
          tabindex=${id === local.question ? 0 : -1} @click=${() => openQuestion(context, piece.id, id)}>
          <b>${at + 1}</b><span>${text}</span>${waiting ? badge(context, waiting) : meter(share)}</button></li>`,
    )}</ol></nav>`;
}

function opening(context: Context, piece: Piece, question: Question) {
  const { contents, words } = context;
  const number = contents.questions.indexOf(question) + 1;
  const worth = question.worth
    ? words.say("screen.worth", { points: shownPoints(context, question.worth) })
    : words.say("screen.prediction");
  return html`<div class="st-book-question">
    <p class="st-book-dim"><b>${words.say("screen.question", { number })}</b> · ${worth}${question.varies ? ` · ${words.say("screen.varies")}` : ""}</p>
    <div class="st-prose">${unsafeHTML(question.html)}</div>
    ${question.position ? figure(question.position, words.say("sheet.figure")) : nothing}
    ${key(context, piece, question)}
    ${question.solution ? html`<details ?open=${question.isWritten}><summary>${words.say("screen.solution")}</summary><div class="st-prose">${unsafeHTML(question.solution)}</div></details>` : nothing}
    ${groups(context, question)}
    ${onward(context, question)}
    <p class="st-book-keys">${words.say("screen.keys")}</p>
  </div>`;
}

function key(context: Context, piece: Piece, question: Question) {
  const { local, link, words } = context;
  if (question.right === null) return nothing;
  const close = () => context.change({ editing: null }, "[data-name=correct_key]");
  const set = (key: string | number | null) => {
    link.send({ type: "key", piece: piece.id, question: question.id, key });
    context.change({ order: [] });
    close();
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    set(String(new FormData(event.target as HTMLFormElement).get("key")));
  };
  if (local.editing === "key") {
    return html`<form class="st-book-key" @submit=${submit}><span>${words.say("screen.key")}</span>
      ${
        question.choices.length
          ? question.choices.map((text, at) => button(context, "choice", () => set(at), { text }))
          : html`<input type="text" name="key" required autocomplete="off" placeholder=${question.right} aria-label=${words.say("screen.key")} />
            <button class="st-button" data-primary>${words.say("screen.mark_again")}</button>`
      }
      ${button(context, "cancel", close)}</form>`;
  }
  const edit = () => context.change({ editing: "key" }, ".st-book-key :is(input, button)");
  return html`<p class="st-book-key"><span>${words.say(question.varies ? "screen.variants_key" : "screen.key")} <b>${question.right}</b></span>
    ${question.varies ? nothing : button(context, "correct_key", edit)}
    ${question.rightInCopy === null ? nothing : button(context, "own_key", () => set(null), { text: words.say("screen.own_key", { key: question.rightInCopy }) })}</p>`;
}

/** The way to the next question in which answers wait, here or in other work. */
function onward(context: Context, question: Question) {
  const { contents, words } = context;
  const all = contents.pieces.flatMap((piece) => piece.questions.map((it) => ({ ...it, piece })));
  const at = all.findIndex(({ id, piece }) => id === question.id && piece.id === contents.opened);
  const next = [...all.slice(at + 1), ...all.slice(0, at)].find(({ id, piece, waiting }) => {
    const opened = piece.id === contents.opened && contents.questions.find((it) => it.id === id);
    return opened ? !isMarked(context, opened) : waiting;
  });
  const isDone = isMarked(context, question);
  if (!next && !isDone) return nothing;
  const go = () =>
    next
      ? openQuestion(context, next.piece.id, next.id)
      : context.change({ tab: "class", isGrid: false }, "header [data-name=class]");
  return html`<p class="st-book-onward"><span ?hidden=${Boolean(next)}>✓ ${words.say("screen.all_marked")}</span>
    ${button(context, next ? "next" : "see_class", go, { primary: isDone })}</p>`;
}
