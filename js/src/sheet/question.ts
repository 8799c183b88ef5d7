/** A question: its text, an answer box or buttons, and what Python said of the answer. */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { styleMap } from "lit-html/directives/style-map.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { button } from "../button";
import type { Context } from "./context";
import { ownBoard } from "./counting";
import { figure } from "./figure";
import type { Mark, QuestionBlock } from "./protocol";

export const SIGNS: Record<Mark, string> = {
  right: "✓",
  rough: "≈",
  wrong: "✗",
  noted: "✎",
  unread: "?",
};

/** A phone's number pad has none of these. */
const KEYS = ["/", ",", "%", "×", "+", "−", "(", ")", "^"];

const NEARLY_FULL = 100;

export function question(context: Context, block: QuestionBlock, part: string) {
  const { state, words, link } = context;
  const id = `${context.id}-${part}`;
  const heading = words.say(block.isPrediction ? "sheet.prediction" : "sheet.question", {
    number: block.number,
  });
  const offer = block.isJudged ? "sheet.show_solution" : "sheet.see_solution";
  const reveal = () => link.send({ type: "solution", part });
  return html`<div class="st-question st-paper" role="group" tabindex="-1" data-part=${part}
    data-mark=${block.mark ?? nothing} aria-labelledby="${id}-name ${id}-text">
    <p class="st-question-name" id="${id}-name" ?hidden=${state.title === null}>${heading}</p>
    <div class="st-prose" id="${id}-text">${unsafeHTML(block.html)}</div>
    ${block.position ? position(context, block, part, block.position) : nothing}
    ${block.instruction ? html`<p class="st-instruction" id="${id}-how">${words.sentence(block.instruction)}</p>` : nothing}
    ${block.board ? ownBoard(context, block, block.board, part) : block.choices.length ? choices(context, block, part) : answerBox(context, block, part, id)}
    ${block.isOpen || block.isAnswered || block.answer !== null || block.board ? nothing : html`<p class="st-instruction">${words.say("sheet.closed")}</p>`}
    <div role="status">${feedback(context, block)}</div>
    ${block.offersSolution ? button("solution", words.say(offer), reveal) : nothing}
    <div aria-live="polite">${solution(context, block)}</div>
  </div>`;
}

/** What is in the box, if that is not what Python last judged. */
export function unsent({ local }: Context, block: QuestionBlock, part: string): string {
  const draft = local.drafts[part]?.trim() ?? "";
  return block.isOpen && draft !== block.typed ? draft : "";
}

function canAnswer({ link }: Context, block: QuestionBlock): boolean {
  return block.isOpen && link.kernel !== "gone";
}

function onItsWay({ link }: Context, part: string): string | number | undefined {
  const sent = link.unanswered.findLast((each) => each.type === "answer" && each.part === part);
  return sent?.type === "answer" && link.kernel !== "gone" ? sent.given : undefined;
}

function send({ link, words }: Context, part: string, given: string | number): void {
  link.send({ type: "answer", part, given, language: words.language });
}

/** A move is chosen by tapping the place in the picture where the card goes. */
function position(context: Context, block: QuestionBlock, part: string, svg: string) {
  const { words } = context;
  if (block.board?.played) return nothing; // The table below shows it.
  const chosen = onItsWay(context, part) ?? block.typed;
  const enabled = canAnswer(context, block);
  const target = (spot: number[] | null, at: number) => {
    if (!spot) return nothing;
    const [left, top, width, height] = spot.map((share) => `${100 * share}%`);
    return html`<button type="button" class="st-move-pick" style=${styleMap({ left, top, width, height })}
      aria-label=${String(block.choices[at])} title=${String(block.choices[at])} aria-pressed=${at === chosen}
      aria-disabled=${!enabled} @click=${() => enabled && at !== chosen && send(context, part, at)}></button>`;
  };
  const told =
    typeof chosen === "number"
      ? words.say("counting.chosen", { move: String(block.choices[chosen]) })
      : enabled && words.say("counting.tap");
  return html`<div class="st-position">${figure(svg, words.say("sheet.figure"))}${block.targets.map(target)}</div>
    ${told && block.targets.some(Boolean) ? html`<p class="st-instruction">${told}</p>` : nothing}`;
}

function choices(context: Context, block: QuestionBlock, part: string) {
  const chosen = onItsWay(context, part) ?? block.typed;
  const enabled = canAnswer(context, block);
  if (block.choices.every((_, at) => block.targets[at])) return nothing;
  return html`<div class="st-picks">${block.choices.map((choice, at) => {
    if (block.targets[at]) return nothing;
    const press = () => enabled && at !== chosen && send(context, part, at);
    const mark = at === chosen && chosen === block.typed ? block.mark : null;
    const label = typeof choice === "string" ? unsafeHTML(choice) : context.words.sentence(choice);
    return html`<button type="button" class="st-pick" aria-pressed=${at === chosen}
      aria-disabled=${!enabled} data-mark=${mark ?? nothing} @click=${press}>${label}</button>`;
  })}</div>`;
}

function answerBox(context: Context, block: QuestionBlock, part: string, id: string) {
  const { local, words } = context;
  const enabled = canAnswer(context, block);
  const typing = local.typing?.part === part ? local.typing : null;
  const isNew = Boolean(unsent(context, block, part));
  const value = (block.isOpen ? local.drafts[part] : undefined) ?? String(block.typed ?? "");
  const note = ({ target }: Event) =>
    context.change({ drafts: { ...local.drafts, [part]: (target as HTMLInputElement).value } });
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = unsent(context, block, part);
    if (!typed) (event.target as HTMLElement).querySelector<HTMLElement>("[name=answer]")?.focus();
    else if (enabled && typed !== onItsWay(context, part)) send(context, part, typed);
  };
  const sender = html`<button class="st-button" data-name="answer" ?data-primary=${isNew} aria-disabled=${!enabled}>${words.say(block.isJudged ? "sheet.check" : "sheet.answer")}</button>`;
  if (block.longest) {
    const left = block.longest - value.length;
    return html`<form class="st-reply" @submit=${submit}>
      <textarea name="answer" rows="4" dir="auto" .value=${live(value)} ?readonly=${!enabled}
        aria-label=${words.say("sheet.your_answer")} placeholder=${words.say("sheet.in_sentences")}
        aria-describedby="${id}-text" @input=${note}></textarea>
      ${block.isOpen ? sender : nothing}
      <span class="st-unit" ?hidden=${left > NEARLY_FULL}>${value.length}/${block.longest}</span>
    </form>`;
  }
  const unit = block.unit
    ? html`<span class="st-unit" id="${id}-unit" ?data-leads=${/^[£$]$/.test(block.unit)}>${block.unit}</span>`
    : nothing;
  const described = [`${id}-text`, block.instruction && `${id}-how`, block.unit && `${id}-unit`];
  return html`<form class="st-reply" @submit=${submit}>
    <input type="text" name="answer" .value=${live(value)} ?readonly=${!enabled}
      data-mark=${(!isNew && block.mark) || nothing} aria-label=${words.say("sheet.your_answer")}
      placeholder=${words.say("sheet.your_answer")} aria-describedby=${described.filter(Boolean).join(" ")}
      inputmode=${(typing?.letters ?? block.wantsWords) ? "text" : "decimal"} enterkeyhint="done"
      autocomplete="off" autocapitalize="off" spellcheck="false" @input=${note}
      @focus=${() => typing || context.change({ typing: { part, letters: block.wantsWords } })} />
    ${unit}
    ${block.isOpen ? sender : nothing}
    ${typing && enabled && !block.wantsWords ? keypad(context, part, typing.letters) : nothing}
  </form>`;
}

function keypad(context: Context, part: string, letters: boolean) {
  const { root, words } = context;
  const box = () => root.querySelector(`[data-part="${part}"] input`) as HTMLInputElement;
  const type = (sign: string) => {
    const input = box();
    input.setRangeText(sign, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.dispatchEvent(new Event("input"));
    input.focus();
  };
  const swap = () => {
    context.change({ typing: { part, letters: !letters } });
    box().blur(); // a phone picks its keyboard when a box takes the focus
    box().focus();
  };
  const signs = KEYS.map((sign) => (sign === "," ? words.say("number.point") : sign));
  // The box keeps the focus, or the phone would put its keyboard away.
  return html`<div class="st-keypad" @mousedown=${(event: Event) => event.preventDefault()}>
    ${signs.map((sign) => button("key", sign, () => type(sign)))}
    ${button("letters", letters ? "123" : words.say("sheet.letters"), swap)}
  </div>`;
}

/** A fresh node is read out even when its text is the same as before. */
function feedback({ words }: Context, { mark, says, nudge, tries, typed }: QuestionBlock) {
  if (!mark || !says) return nothing;
  return keyed(
    `${tries} ${typed}`,
    html`<div class="st-feedback" data-mark=${mark}>
      <span class="st-sign" aria-hidden="true">${SIGNS[mark]}</span>
      <div><p class="st-said">${words.sentence(says).replace(/^[✓✗] /, "")}</p>
        ${nudge ? html`<p>${unsafeHTML(nudge)}</p>` : nothing}</div>
    </div>`,
  );
}

function solution({ words }: Context, { answer, solution }: QuestionBlock) {
  if (answer === null && !solution) return nothing;
  return html`<div class="st-solution">
    ${answer === null ? nothing : html`<p><b>${words.say("sheet.right_answer", { answer })}</b></p>`}
    ${solution ? html`<div class="st-prose">${unsafeHTML(solution)}</div>` : nothing}
  </div>`;
}
