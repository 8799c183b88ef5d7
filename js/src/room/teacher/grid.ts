/** A row for each student, and a column for each thing to do in the worksheet. */
import { html, nothing } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import type { Cell, Column, Grid, Row } from "../protocol";
import { type Context, footer } from "./context";

const NAME_WIDTH = 6; // in cells
const SCREEN_SHAPE = 2.2; // the width of the space for the tables, over its height
const KEY = ["right", "mended", "wrong", "stuck", "done"] as const;
const SIGNS = { blank: "", begun: "…", done: "●", right: "✓", mended: "✓", wrong: "✕", stuck: "!" };
const KINDS = { question: "", experiment: "⟳", table: "♠" };

export function grid(context: Context, { title, columns, rows }: Grid) {
  const { words, local, state } = context;
  const called = ({ kind, number }: Column) => words.say(`room.column_${kind}`, { number });
  const troubled = columns.map(
    (_, at) => rows.filter(({ cells }) => /wrong|stuck/.test(cells[at]?.state ?? "")).length,
  );
  const worst = Math.max(0, ...troubled);
  const at = local.column ?? (worst ? troubled.lastIndexOf(worst) : -1);
  const chosen = columns[at];
  const head = (column: Column, place: number) => html`<th scope="col">
    <button type="button" class="st-button" aria-label=${called(column)} aria-pressed=${place === at}
      @click=${() => context.change({ column: place === local.column ? null : place })}>${KINDS[column.kind] || column.number}</button>
  </th>`;
  const cell = ({ state, figure }: Cell) =>
    html`<td data-state=${state} aria-label=${words.say(`room.cell_${state}`)}
      title=${figure || nothing}>${SIGNS[state]}</td>`;
  const row = ({ name, online, cells }: Row) => html`<tr ?data-away=${!online}>
    ${name === null ? nothing : html`<th scope="row">${name}</th>`}${cells.map(cell)}</tr>`;
  // The cells are biggest when the tables together have the shape of the screen.
  const width = columns.length + (state.showsNames ? NAME_WIDTH : 0) + 1;
  const count = Math.max(1, Math.round(Math.sqrt((SCREEN_SHAPE * rows.length) / width)));
  const height = Math.ceil(rows.length / count);
  const tables = Array.from({ length: count }, (_, at) =>
    rows.slice(at * height, (at + 1) * height),
  );
  const note = (column: Column) => html`<div class="st-paper st-room-note">
    <b>${called(column)}. ${troubled[at] ? words.say("room.troubled", { count: troubled[at] }) : ""}</b>
    ${unsafeHTML(column.html)}</div>`;
  return html`<h2>${title}</h2>
    <div class="st-room-grid">${tables.map(
      (some) => html`<table>
        <tr>${state.showsNames ? html`<td class="st-room-corner"></td>` : nothing}${columns.map(head)}</tr>
        ${some.map(row)}</table>`,
    )}</div>
    ${chosen ? note(chosen) : nothing}
    ${footer(
      KEY.map(
        (state) =>
          html`<small><b data-state=${state}>${SIGNS[state]}</b> ${words.say(`room.cell_${state}`)}</small>`,
      ),
    )}`;
}
