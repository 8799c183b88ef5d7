/** A question, with the class's answers covered, spread out or marked. */
import { html, nothing } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { boardGrid } from "../../sheet/counting";
import type { BoardGrid } from "../../sheet/protocol";
import type { Asked, Bar } from "../protocol";
import { story } from "../story";
import { type Context, footer, seated, turnout } from "./context";

/** A position takes the screen's height, and all else goes beside it. */
function withPosition(svg: string, beside: unknown) {
  return html`<div class="st-room-position">
    <div><img alt="" src="data:image/svg+xml,${encodeURIComponent(svg)}" /></div>
    <div>${beside}</div>
  </div>`;
}

function sharedBoard({ words }: Context, { svg }: Asked, board: BoardGrid) {
  const cells = board.columns.flat();
  const count = cells.filter((won) => won !== null).length;
  return withPosition(
    svg ?? "",
    html`<b>${words.say("counting.which")}</b>
      <div class="st-paper">${boardGrid(words, board)}</div>
      <span>${words.say("counting.filled", { count, of: cells.length })}</span>`,
  );
}

export function asked(context: Context, shown: Asked) {
  const { state, words } = context;
  if (shown.board) return sharedBoard(context, shown, shown.board);
  const isCovered = shown.step === "covered";
  const most = Math.max(1, ...[...shown.bars, ...shown.earlier].map(({ count }) => count));
  const worded = (label: Bar["label"], at: number) => {
    if (typeof label !== "string") return words.sentence(label);
    return !shown.varies && shown.choices[at] ? unsafeHTML(shown.choices[at]) : label;
  };
  const bar = (
    { label, count, isRight, names }: Bar,
    at: number,
  ) => html`<div ?data-right=${isRight}>
    <b>${isRight ? "✓ " : ""}${worded(label, at)}</b>
    <span><i style="--share:${count / most}"></i>${count}</span>
    ${names.length ? html`<small>${names.join(", ")}</small>` : nothing}
  </div>`;
  const bars = (all: Bar[]) => html`<div class="st-room-bars">${all.map(bar)}</div>`;
  const votes = shown.earlier.length
    ? html`<div class="st-room-votes"><p>${words.say("counting.before")}</p>${bars(shown.earlier)}
        <p>${words.say("counting.after")}</p>${bars(shown.bars)}</div>`
    : bars(shown.bars);
  const tally = words.say(shown.step === "answer" ? "room.got_it" : "room.answered", {
    count: shown.step === "answer" ? shown.right : shown.answered,
    of: shown.step === "answer" ? shown.answered : seated(state).length,
  });
  const choices =
    isCovered && shown.choices.length
      ? html`<div class="st-room-choices">${shown.choices.map((each) => html`<span>${unsafeHTML(each)}</span>`)}</div>`
      : nothing;
  const question = html`<div class="st-room-question">${unsafeHTML(shown.html)}</div>
    ${shown.varies ? html`<p class="st-room-small">${words.say("room.varies")}</p>` : nothing}`;
  const answer = shown.answer
    ? html`<p class="st-room-answer">${unsafeHTML(words.say("room.answer_is", { answer: shown.answer }))}</p>`
    : nothing;
  const answers = isCovered ? turnout(context, "room.answered", shown.answered) : votes;
  const body = shown.svg
    ? withPosition(
        shown.svg,
        html`${isCovered ? story(state.story) : nothing}
          <div class="st-paper">${question}${choices}${answer}</div>${answers}
          ${shown.solution && !shown.earlier.length ? html`<div class="st-room-why">${unsafeHTML(shown.solution)}</div>` : nothing}`,
      )
    : html`<div class="st-room-asked">
        <div class="st-paper">${question}${choices}${answer}${unsafeHTML(shown.solution)}</div>
        <div>${answers}</div>
      </div>`;
  return html`${body}${isCovered ? nothing : footer(html`<span>${tally}</span>`)}`;
}
