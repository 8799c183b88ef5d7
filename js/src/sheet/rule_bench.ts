/** Two rules made of switches, their runs on the same deals, and a game played a card at a time. */
import { html, nothing } from "lit-html";
import { button } from "../button";
import type { Context } from "./context";
import { figure } from "./figure";
import type { BenchAction, BenchBlock, BenchRun } from "./protocol";

const NAMES = ["A", "B"];

export function ruleBench({ words, link }: Context, block: BenchBlock, part: string) {
  const say = (key: string, params = {}) => words.say(`rule_bench.${key}`, params);
  const act = (verb: BenchAction["action"]["do"], value = 0) =>
    link.send({ type: "experiment", part, action: { do: verb, value } });
  const enabled = link.kernel !== "gone";
  const { watched } = block;

  const switchRow = (at: number) => html`<tr>
    <th scope="row">${at + 1}. ${say(`switch_${at + 1}`)}</th>
    ${NAMES.map((name, side) => {
      const isOn = block.rules[side]?.includes(at + 1) ?? false;
      return html`<td><button type="button" role="switch" aria-checked=${isOn} aria-disabled=${!enabled}
        aria-label="${say("rule", { name })}: ${say(`switch_${at + 1}`)}"
        @click=${() => enabled && act("switch", side * block.switches + at)}>${isOn ? "✓" : ""}</button></td>`;
    })}</tr>`;

  // All the runs share one scale, so that the intervals are seen to shrink.
  const widest = Math.max(0.3, ...block.runs.flatMap((run) => run?.intervals.flat() ?? []));
  const result = (run: BenchRun, size: number) => html`${NAMES.map((name, side) => {
    const [low = 0, high = 0] = run.intervals[side] ?? [];
    const wins = run.wins[side] ?? 0;
    const range = { low: words.percent(low, 1), high: words.percent(high, 1) };
    return html`<p>${say("wins", { name, wins, deals: run.deals, ...range })}</p>
      <div class="st-rules-range" data-side=${side} aria-hidden="true"
        style="--low:${low / widest};--high:${high / widest};--at:${wins / run.deals / widest}"></div>`;
  })}
    <p ?hidden=${run.deals < size}>${say("only", { a: run.only[0], b: run.only[1] })}
      <b>${run.better === null ? say("unclear") : say("better", { name: NAMES[run.better] })}</b></p>`;

  return html`<div class="st-bench st-paper st-rules" data-part=${part}>
    <h3>${say("title")}</h3>
    <p>${say("how")}</p>
    <table>
      <thead><tr><td></td>${NAMES.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>${Array.from({ length: block.switches }, (_, at) => switchRow(at))}</tbody>
    </table>
    <div class="st-picks">
      ${NAMES.map((name, side) => button("watch", say("watch", { name }), () => act("watch", side), { enabled }))}
    </div>
    ${
      watched
        ? html`<div class="st-picks">${button("step", say("step", { name: NAMES[watched.side] }), () => act("step"), { enabled: enabled && !watched.isOver, repeatable: true, primary: true })}</div>
          <p class="st-rules-said" role="status">${watched.says.map((each) => words.sentence(each)).join(" ") || say("guess")}</p>
          ${figure(watched.svg, words.say("sheet.figure"))}`
        : nothing
    }
    <p>${say("runs")}</p>
    ${block.sizes.map((size, at) => {
      const run = block.runs[at];
      return html`<div class="st-rules-run">
        ${button("run", say(`run_${size}`), () => act("run", at), { enabled: enabled && !block.isBusy })}
        <div role="status" aria-busy=${block.isBusy}>${run ? result(run, size) : nothing}</div>
      </div>`;
    })}
  </div>`;
}
