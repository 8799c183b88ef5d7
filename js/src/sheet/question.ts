/** A question: its text, an answer box or buttons, and what Python said of the answer. */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { button, type Context } from "./context";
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

export function question(context: Context, block: QuestionBlock, part: number) {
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
    ${block.position ? figure(block.position, words.say("sheet.figure")) : nothing}
    ${block.choices.length ? choices(context, block, part) : answerBox(context, block, part, id)}
    <div role="status">${feedback(context, block)}</div>
    ${block.offersSolution ? button("solution", words.say(offer), reveal) : nothing}
    <div aria-live="polite">${solution(context, block)}</div>
  </div>`;
}

/** What is in the box, if that is not what Python last judged. */
export function unsent({ local }: Context, block: QuestionBlock, part: number): string {
  const draft = local.drafts[part]?.trim() ?? "";
  return block.isOpen && draft !== block.typed ? draft : "";
}

function canAnswer({ link }: Context, block: QuestionBlock): boolean {
  return block.isOpen && link.kernel !== "gone";
}

function onItsWay({ link }: Context, part: number): string | number | undefined {
  const sent = link.unanswered.findLast((each) => each.type === "answer" && each.part === part);
  return sent?.type === "answer" && link.kernel !== "gone" ? sent.given : undefined;
}

function send({ link, words }: Context, part: number, given: string | number): void {
  link.send({ type: "answer", part, given, language: words.language });
}

function choices(context: Context, block: QuestionBlock, part: number) {
  const chosen = onItsWay(context, part) ?? block.typed;
  const enabled = canAnswer(context, block);
  return html`<div class="st-picks">${block.choices.map((choice, at) => {
    const press = () => enabled && at !== chosen && send(context, part, at);
    const mark = at === chosen && chosen === block.typed ? block.mark : null;
    const label = typeof choice === "string" ? choice : context.words.sentence(choice);
    return html`<button type="button" class="st-pick" aria-pressed=${at === chosen}
      aria-disabled=${!enabled} data-mark=${mark ?? nothing} @click=${press}>${label}</button>`;
  })}</div>`;
}

function answerBox(context: Context, block: QuestionBlock, part: number, id: string) {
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
    if (!typed) (event.target as HTMLElement).querySelector("input")?.focus();
    else if (enabled && typed !== onItsWay(context, part)) send(context, part, typed);
  };
  const verb = block.isJudged ? "sheet.check" : "sheet.answer";
  return html`<form class="st-reply" @submit=${submit}>
    <input type="text" name="answer" .value=${live(value)} ?readonly=${!enabled}
      data-mark=${(!isNew && block.mark) || nothing} aria-label=${words.say("sheet.your_answer")}
      placeholder=${words.say("sheet.your_answer")} aria-describedby="${id}-text"
      inputmode=${(typing?.letters ?? block.wantsWords) ? "text" : "decimal"} enterkeyhint="done"
      autocomplete="off" autocapitalize="off" spellcheck="false" @input=${note}
      @focus=${() => typing || context.change({ typing: { part, letters: block.wantsWords } })} />
    ${block.isOpen ? html`<button class="st-button" data-name="answer" ?data-primary=${isNew} aria-disabled=${!enabled}>${words.say(verb)}</button>` : nothing}
    ${typing && enabled && !block.wantsWords ? keypad(context, part, typing.letters) : nothing}
  </form>`;
}

function keypad(context: Context, part: number, letters: boolean) {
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
        ${nudge ? html`<p>${nudge}</p>` : nothing}</div>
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
