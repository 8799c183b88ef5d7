/** The pictures. A screen reader skips them, and reads the same facts in the tables. */
import { html, nothing } from "lit-html";
import type { Cell, Picture, Statistics } from "../sheet/experiment_protocol";
import type { Words } from "../text";
import { brief, covering, named, percent, roundStep, type Scale, scale } from "./scales";

const MOST_COLOURS = 6;
const MOST_TICKS = 13;

const shareOf = (data: Picture, cell: Cell) => cell.count / (data.trials || 1);

function shares(data: Picture): number[] {
  return data.cells.flat().flatMap((cell) => [shareOf(data, cell), cell.exact?.value ?? 0]);
}

/** Many lines could not be told apart. */
export const hasTrail = (data: Picture) => data.rows.length <= MOST_COLOURS;

/** A category's bar and its line have one colour. */
function colour(data: Picture, row: number): number {
  return data.kind === "truth" ? -row : data.kind === "category" && hasTrail(data) ? row : 0;
}

function figure(caption: string, body: unknown) {
  return html`<div class="st-lab-figure" aria-hidden="true">
    <div class="st-lab-caption">${caption}</div>${body}</div>`;
}

function axes(words: Words, x: Scale, y: Scale, inPercent: boolean, marks: unknown) {
  const label = (tick: number) => (inPercent ? `${brief(words, 100 * tick)}%` : brief(words, tick));
  return html`<div class="st-lab-plot">
    ${y.ticks.map((tick) => html`<div class="st-lab-y" style="bottom:${y.at(tick)}%"><span>${label(tick)}</span></div>`)}
    ${x.ticks.map((tick) => html`<span class="st-lab-x" style="left:${x.at(tick)}%">${brief(words, tick)}</span>`)}
    ${marks}
  </div>`;
}

export function bars(data: Picture, words: Words) {
  // A few bars lie in a track that stands for 100%. Many have no track, and fill the width.
  const longest = hasTrail(data) ? 1 : Math.max(...shares(data)) || 1;
  const row = (cell: Cell, index: number) => html`
    <span>${named(words, data.rows[index] ?? "")}</span>
    <div class="st-lab-track" data-colour=${colour(data, index)}>
      <div class="st-lab-bar" ?data-latest=${cell.is_latest} style="width:${(100 * shareOf(data, cell)) / longest}%"></div>
      ${cell.exact ? html`<div class="st-lab-exact" style="width:${(100 * cell.exact.value) / longest}%"></div>` : nothing}
    </div>
    <b>${data.trials ? percent(words, shareOf(data, cell)) : "–"}</b>`;
  const body = html`<div class="st-lab-bars" ?data-many=${!hasTrail(data)}>${data.cells.flat().map(row)}</div>`;
  return figure(data.labels[0] || words.say("lab.how_often"), body);
}

export function histogram(data: Picture, words: Words) {
  const values = data.rows.map(Number);
  const [least = 0, most = least] = [values[0], values.at(-1)];
  const width = data.bar_width ?? 1;
  const before = data.bin_width ? 0 : width / 2;
  const [low, high] = [least - before, most - before + width];
  const areWhole = values.every(Number.isInteger);
  const isShort = areWhole && high - low <= MOST_TICKS && Math.max(-low, high) < 100;
  const x = scale(
    low,
    high,
    isShort
      ? 1
      : Math.max(areWhole ? 1 : 0, roundStep(high - low, Math.max(-low, high) < 1000 ? 7 : 4)),
  );
  if (
    values.length <= 4 &&
    values.slice(1).every((value, at) => value - (values[at] ?? 0) > (high - low) / 6)
  )
    x.ticks = values;
  const y = covering([0, ...shares(data)]);
  const column = (cell: Cell, index: number) => {
    const place = `left:${x.at((values[index] ?? 0) - before)}%;width:${x.at(low + width)}%`;
    return html`<div class="st-lab-column" ?data-thin=${x.at(low + width) < 4} style=${place}>
      <div class="st-lab-bar" ?data-latest=${cell.is_latest} style="height:${y.at(shareOf(data, cell))}%"></div>
      ${cell.exact?.value ? html`<div class="st-lab-exact" style="height:${y.at(cell.exact.value)}%"></div>` : nothing}
    </div>`;
  };
  return figure(
    words.say("lab.how_often"),
    html`${axes(words, x, y, true, data.cells.flat().map(column))}
      <div class="st-lab-axis">${data.labels[0] || words.say("lab.value")}</div>
      <div class="st-lab-caption">${words.say("lab.box_plot")}</div>
      <div class="st-lab-boxes">
        ${box(data.statistics, x, false)}${data.exact_statistics ? box(data.exact_statistics, x, true) : nothing}
      </div>`,
  );
}

function box(statistics: Statistics | null, x: Scale, isExact: boolean) {
  const [least = 0, lower = 0, median = 0, upper = 0, most = 0] = statistics?.box.map(x.at) ?? [];
  const part = (name: string, from: number, to: number) =>
    html`<div data-part=${name} style="left:${from}%;width:${to - from}%"></div>`;
  const parts = [
    part("whisker", least, lower),
    part("whisker", upper, most),
    part("box", lower, upper),
    part("end", least, least),
    part("end", most, most),
    part("median", median, median),
  ];
  return html`<div class="st-lab-box" ?data-exact=${isExact}>${statistics ? parts : nothing}</div>`;
}

/** How the frequencies, or the mean, settle as the trials add up. */
export function trail(data: Picture, words: Words) {
  const isMean = data.kind === "number";
  const followed = data.kind === "category" ? data.cells.flat() : data.cells.flat().slice(0, 1);
  const targets = (isMean ? [data.exact_mean] : followed.map((cell) => cell.exact)).flatMap(
    (exact) => exact?.value ?? [],
  );
  // The first few trials would set the scale for all, and take up almost no width.
  const shown = data.trail.filter(([trials = 0]) => trials >= Math.min(10, data.trials / 50));
  const heights = shown.flatMap((point) => point.slice(1));
  const frame = !isMean ? [0] : heights.length > 1 ? [] : data.rows.map(Number);
  const y = covering([...frame, ...heights, ...targets]);
  const end = Math.max(10, data.trials);
  const x = scale(0, end, roundStep(end, 5));
  const line = (_: Cell, row: number) => {
    const points = shown.map((point) => [x.at(point[0] ?? 0), 100 - y.at(point[row + 1] ?? 0)]);
    const [left, top] = points.at(-1) ?? [];
    // The dot lies outside the stretched picture, where Safari would draw it as an ellipse.
    return html`<div data-colour=${colour(data, row)}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points=${points.join(" ")} /></svg>
      ${points.length ? html`<div class="st-lab-dot" style="left:${left}%;top:${top}%"></div>` : nothing}
    </div>`;
  };
  const marks = html`${followed.map(line)}
    ${targets.map((target) => html`<div class="st-lab-target" style="bottom:${y.at(target)}%"></div>`)}`;
  return figure(
    words.say(`lab.trail_${data.kind}`, { name: named(words, data.rows[0] ?? "") }),
    html`${axes(words, x, y, !isMean, marks)}
      <div class="st-lab-axis">${words.say(data.is_conditional ? "lab.counted_axis" : "lab.shuffles_axis")}</div>`,
  );
}

/** A disc for each pair, with an area in proportion to how often it came up. */
export function discs(data: Picture, words: Words) {
  const largest = Math.max(...shares(data)) || 1;
  const size = (share: number) => `--size:${Math.sqrt(share / largest)}`;
  const disc = (cell: Cell) => html`<div class="st-lab-spot" ?data-latest=${cell.is_latest}>
    <div class="st-lab-bar" ?data-latest=${cell.is_latest} style=${size(shareOf(data, cell))}></div>
    ${cell.exact?.value ? html`<div class="st-lab-exact" style=${size(cell.exact.value)}></div>` : nothing}
  </div>`;
  return figure(
    words.say("lab.how_often_pair"),
    html`<div class="st-lab-discs" style="--columns:${data.columns.length};--rows:${data.rows.length}">
      <span></span><span class="st-lab-axis" style="grid-column:2/-1">${data.labels[1]}</span>
      <span class="st-lab-axis" data-side>${data.labels[0]}</span>
      ${data.columns.map((name) => html`<span>${named(words, name)}</span>`)}
      ${data.cells.map((cells, row) => html`<span data-side>${named(words, data.rows[row] ?? "")}</span>${cells.map(disc)}`)}
    </div>`,
  );
}
