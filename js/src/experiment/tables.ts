/** The counts and the statistics, as tables. */
import { html, nothing } from "lit-html";
import type { Cell, Picture, Statistics } from "../sheet/experiment_protocol";
import type { Words } from "../text";
import { exactly, named, numeral, percent, rounded } from "./scales";

const MOST_ROWS_UNFOLDED = 8;
const FIVE_NUMBERS = ["least", "lower_quartile", "median", "upper_quartile", "most"];

const total = (cells: (Cell | undefined)[]) =>
  cells.reduce((sum, cell) => sum + (cell?.count ?? 0), 0);
const heading = (text: string) => html`<th scope="col">${text}</th>`;
const exactCell = (text: string) => html`<td data-exact>${text}</td>`;

/** A wide table scrolls, and so the keyboard must be able to reach it. */
function table(name: string, body: unknown) {
  return html`<div class="st-lab-table" role="group" aria-label=${name} tabindex="0"><table>${body}</table></div>`;
}

function foldedIfLong(data: Picture, name: string, body: unknown) {
  if (Math.max(data.rows.length, data.columns.length) <= MOST_ROWS_UNFOLDED)
    return table(name, body);
  return html`<details class="st-lab-fold"><summary>${name}</summary>${table(name, body)}</details>`;
}

function rowName(data: Picture, words: Words, row: number): string {
  const name = data.rows[row] ?? "";
  if (!data.bin_width) return named(words, name);
  return words.say("lab.bin", {
    low: named(words, name),
    high: numeral(words, Number(name) + data.bin_width),
  });
}

export function frequencies(data: Picture, words: Words) {
  const cells = data.cells.flat();
  const hasExact = cells.some((cell) => cell.exact);
  const share = (count: number) => html`<td>${numeral(words, count)}</td>
    <td>${data.trials ? percent(words, count / data.trials) : "–"}</td>`;
  const row = (cell: Cell, index: number) => html`<tr ?data-latest=${cell.is_latest}>
    <th scope="row">${rowName(data, words, index)}</th>${share(cell.count)}
    ${cell.exact ? exactCell(exactly(words, cell.exact)) : nothing}</tr>`;
  const heads = ["count", "frequency", ...(hasExact ? ["exact"] : [])].map((key) =>
    words.say(`lab.${key}`),
  );
  const first = data.labels[0] || words.say(data.kind === "number" ? "lab.value" : "lab.outcome");
  return foldedIfLong(
    data,
    words.say("lab.frequency_table"),
    html`<thead><tr>${[first, ...heads].map(heading)}</tr></thead>
      <tbody>${cells.map(row)}</tbody>
      <tfoot><tr><th scope="row">${words.say("lab.total")}</th>${share(data.trials)}${hasExact ? exactCell("100%") : nothing}</tr></tfoot>`,
  );
}

export function statistics(data: Picture, words: Words) {
  const listed = (each: Statistics | null) =>
    (each ? [each.mean, ...each.box, each.deviation] : []).map((value) =>
      value === null ? "–" : rounded(words, value),
    );
  const [seen, exact] = [listed(data.statistics), listed(data.exact_statistics)];
  if (data.exact_mean) exact[0] = exactly(words, data.exact_mean, rounded);
  const row = (
    key: string,
    index: number,
  ) => html`<tr><th scope="row">${words.say(`lab.${key}`)}</th>
    <td>${seen[index] ?? "–"}</td>${data.exact_mean ? exactCell(exact[index] ?? "") : nothing}</tr>`;
  const heads = ["statistics", "observed", ...(data.exact_mean ? ["exact"] : [])];
  return table(
    words.say("lab.statistics"),
    html`<thead><tr>${heads.map((key) => heading(words.say(`lab.${key}`)))}</tr></thead>
      <tbody>${["mean", ...FIVE_NUMBERS, "deviation"].map(row)}</tbody>`,
  );
}

export function twoWay(data: Picture, words: Words) {
  const [side = "", top = ""] = data.labels;
  const sum = (cells: (Cell | undefined)[]) =>
    html`<td data-total>${numeral(words, total(cells))}</td>`;
  const entry = ({
    count,
    exact,
    is_latest,
  }: Cell) => html`<td ?data-latest=${is_latest}>${numeral(words, count)}
    ${exact ? html`<small data-exact><span class="st-speaker">${words.say("lab.chance")}</span> ${exact.fraction ?? percent(words, exact.value)}</small>` : nothing}</td>`;
  const row = (cells: Cell[], index: number) =>
    html`<tr><th scope="row">${rowName(data, words, index)}</th>${cells.map(entry)}${sum(cells)}</tr>`;
  const heads = [...data.columns.map((name) => named(words, name)), words.say("lab.total")];
  return foldedIfLong(
    data,
    words.say("lab.two_way_table"),
    html`<thead>
        ${top ? html`<tr data-over><td></td><th scope="colgroup" colspan=${data.columns.length}>${top}</th><td></td></tr>` : nothing}
        <tr>${side ? heading(side) : html`<td></td>`}${heads.map(heading)}</tr>
      </thead>
      <tbody>${data.cells.map(row)}</tbody>
      <tfoot><tr><th scope="row">${words.say("lab.total")}</th>
        ${data.columns.map((_, column) => sum(data.cells.map((cells) => cells[column])))}${sum(data.cells.flat())}</tr></tfoot>`,
  );
}
