/** A counting board: a row for each order of the hidden cards, and a column for each pile. */
import { html, nothing } from "lit-html";
import { button } from "../button";
import type { Words } from "../text";
import type { Context } from "./context";
import type { BoardGrid, OwnBoard, QuestionBlock } from "./protocol";

interface Tapping {
  current: number | undefined;
  enabled: boolean;
  press(cell: number): void;
}

/** The projector shows the orders in runs of this many, side by side. */
const RUN = 6;

/** With no `tapping` it is only a picture, as on the projector. */
export function boardGrid(words: Words, grid: BoardGrid, tapping?: Tapping) {
  const { orders, columns } = grid;
  const cell = (won: boolean | null, pile: number, row: number) => {
    const state = won === null ? "open" : won ? "won" : "lost";
    const label = words.say(`counting.cell_${state}`, { pile, order: orders[row] ?? "" });
    const sign = won === null ? "" : won ? "✓" : "✗";
    if (!tapping) return html`<td data-result=${state} aria-label=${label}>${sign}</td>`;
    const at = pile * orders.length + row;
    return html`<td data-result=${state}><button type="button" data-cell=${at} aria-label=${label}
      tabindex=${at === (tapping.current ?? 0) ? 0 : -1} aria-current=${at === tapping.current}
      aria-disabled=${!tapping.enabled} @click=${() => tapping.enabled && tapping.press(at)}>${sign}</button></td>`;
  };
  const chance = (column: Array<boolean | null>, pile: number) => {
    const counted = `${column.filter(Boolean).length}/${orders.length}`;
    const exact = grid.chances[pile];
    if (!exact) return html`<td>?</td>`;
    return html`<td>${counted}${exact === counted ? nothing : html` <small>= ${exact}</small>`}</td>`;
  };
  const table = (first: number, count: number, hasChances: boolean) => html`<table>
    <thead><tr><th scope="col">${words.say("counting.order")}</th>
      ${columns.map((_, pile) => html`<th scope="col">${words.say("counting.pile", { pile })}</th>`)}</tr></thead>
    <tbody>${orders.slice(first, first + count).map(
      (order, at) => html`<tr><th scope="row">${order}</th>
        ${columns.map((column, pile) => cell(column[first + at] ?? null, pile, first + at))}</tr>`,
    )}</tbody>
    ${hasChances ? html`<tfoot><tr><th scope="row">${words.say("counting.chance")}</th>${columns.map(chance)}</tr></tfoot>` : nothing}
  </table>`;
  const run = tapping || orders.length <= RUN ? orders.length : 2 * RUN;
  const firsts = orders.flatMap((_, at) => (at % run ? [] : at));
  return html`<div class="st-counting" ?data-long=${firsts.length > 1} data-rows=${orders.length}>
    ${firsts.map((first) => table(first, run, first + run >= orders.length))}
  </div>`;
}

/** The board is one stop for Tab, and the arrows move within it. */
export function followArrow(event: KeyboardEvent, from: HTMLElement): void {
  const board = from.closest<HTMLElement>(".st-counting");
  const rows = Number(board?.dataset.rows);
  const step = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -rows, ArrowRight: rows }[event.key];
  if (!step || !from.dataset.cell) return;
  event.preventDefault();
  const to = `[data-cell="${Number(from.dataset.cell) + step}"]`;
  board?.querySelector<HTMLElement>(to)?.focus();
}

function pressing({ link }: Context, part: string) {
  return (cell: number | null) => {
    if (!link.unanswered.some(({ type }) => type === "cell"))
      link.send({ type: "cell", part, cell });
  };
}

export function ownBoard(context: Context, block: QuestionBlock, board: OwnBoard, part: string) {
  const { link, words } = context;
  const { grid, played } = board;
  const enabled = (block.isOpen || Boolean(grid?.chances.every(Boolean))) && link.kernel !== "gone";
  const press = pressing(context, part);
  const start = words.say(grid ? "counting.start" : "counting.take");
  return html`${grid && enabled && block.isOpen ? html`<p class="st-instruction">${words.say("counting.how")}</p>` : nothing}
    ${grid ? boardGrid(words, grid, { current: played?.cell, enabled, press }) : nothing}
    ${enabled && block.isOpen && !played ? html`<div class="st-picks">${button("next-cell", start, () => press(null), { primary: true })}</div>` : nothing}`;
}

/** The task, the result and the way on stand just above the table, to be in sight with it. */
export function cellGame(context: Context, block: QuestionBlock, part: string, table: unknown) {
  const { link, words } = context;
  const played = block.board?.played;
  if (!played) return nothing;
  const enabled = block.isOpen && link.kernel !== "gone";
  const press = pressing(context, part);
  return html`<div class="st-cell-game" data-board=${part} tabindex="-1">
    <div class="st-cell-head">
      <div>
        <p class="st-counting-task">${words.sentence(played.task)}</p>
        <div role="status">${played.says ? html`<p class="st-counting-said">${words.sentence(played.says)}</p>` : nothing}</div>
      </div>
      ${played.mayRetry ? button("retry", words.say("counting.retry"), () => press(played.cell), { enabled: link.kernel !== "gone", primary: !played.isDone }) : nothing}
      ${enabled && played.says ? button("next-cell", words.say("counting.next"), () => press(null), { primary: played.isDone }) : nothing}
    </div>
    ${table}
    <p class="st-instruction">${words.say("counting.moves")}</p>
  </div>`;
}
