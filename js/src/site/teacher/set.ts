/** The form in which a teacher sets work. */
import { html, nothing } from "lit-html";
import { absolute } from "../config";
import { language, say } from "../language";
import type { Task } from "../protocol";
import { action, area, cards, checkbox, input, outcome, select, tie, titled } from "./fields";
import { linksCard } from "./links";
import { type DraftQuestion, newQuestion, newSeed, type Teacher } from "./state";

const MOST_DEALS = 20;
const DECIMALS = [1, 2, 3, 4];
const KINDS = ["worksheet", "deals", "questions"] as const;

export function setting(teacher: Teacher) {
  const { draft } = teacher;
  const submit = (event: Event) => {
    event.preventDefault();
    makeLinks(teacher);
  };
  const pickAgain = () => {
    draft.seed = newSeed();
    teacher.edited();
    document.querySelector("form")?.requestSubmit();
  };
  const kinds = KINDS.map((kind): [typeof kind, string, string] => [
    kind,
    say(`pages.kind_${kind}`),
    say(`pages.kind_${kind}_about`),
  ]);
  return html`<form @submit=${submit}>
      ${cards(say("pages.what"), tie(teacher, draft, "kind"), kinds)}
      ${{ worksheet, deals, questions }[draft.kind](teacher)}
      ${draft.kind === "deals" || isTest(teacher) ? nothing : checking(teacher)}
      <div class="row">
        ${action(teacher, "make_link")}
        ${draft.kind === "deals" && draft.links ? action(teacher, "other_deals", pickAgain, false) : nothing}
      </div>
      ${outcome(teacher, "make_link")}
    </form>
    ${draft.links ? linksCard(teacher, draft.links) : nothing}`;
}

async function makeLinks(teacher: Teacher): Promise<void> {
  const { draft } = teacher;
  await teacher.work("make_link", async () => {
    const form = formOf(teacher);
    const links = await teacher.python.call("set_work", { form, home: absolute(".") });
    if (JSON.stringify(form) !== JSON.stringify(formOf(teacher))) return;
    draft.isChanged = ![links.marking, ""].includes(draft.lastMade);
    draft.lastMade = links.marking;
    draft.links = links;
  });
  document.querySelector(".links-card")?.scrollIntoView({ block: "start", behavior: "smooth" });
}

/** The end test never checks itself, so there is nothing to choose. */
function isTest({ draft, sheets }: Teacher): boolean {
  return draft.kind === "worksheet" && sheets[Number(draft.sheet)]?.task.kind === "test";
}

function formOf(teacher: Teacher): Task {
  const { draft, sheets } = teacher;
  const { kind, title, text, check, difficulty, seed, undo, hints, odds } = draft;
  if (kind === "worksheet")
    return { ...sheets[Number(draft.sheet)]?.task, check: check && !isTest(teacher) };
  if (kind === "deals")
    return { kind, title, count: Number(draft.count), difficulty, seed, undo, hints, odds };
  const questions = draft.questions.map(asked);
  return { kind, title, text, questions, check, language: language() };
}

function asked({ kind, text, answer, tolerance, unit, form, choices, right }: DraftQuestion) {
  if (kind === "prediction") return { text };
  if (kind === "written") return { text, written: true };
  if (kind === "choice") return { text, choices: linesOf(choices), answer: right };
  if (form === "simplest") return { text, answer, unit, form };
  return { text, answer, unit, tolerance, decimals: form === "any" ? undefined : Number(form) };
}

function worksheet(teacher: Teacher) {
  const { draft, sheets } = teacher;
  return html`${select(say("pages.kind_worksheet"), tie(teacher, draft, "sheet"), titled(sheets))}
    <p><a href=${sheets[Number(draft.sheet)]?.address ?? "./"} target="_blank">${say("pages.look")}</a></p>`;
}

function deals(teacher: Teacher) {
  const { draft } = teacher;
  const counts = Array.from({ length: MOST_DEALS }, (_, at): [string, string] => [
    `${at + 1}`,
    `${at + 1}`,
  ]);
  const grades = ["easy", "medium", "hard"].map((grade): [string, string] => [
    grade,
    say(`pages.${grade}`),
  ]);
  return html`${title(teacher)}
    <div class="row fields">
      ${select(say("pages.count"), tie(teacher, draft, "count"), counts)}
      ${select(say("pages.difficulty"), tie(teacher, draft, "difficulty"), grades)}
    </div>
    <fieldset><legend>${say("pages.allowed")}</legend>
      ${(["undo", "hints", "odds"] as const).map((name) => checkbox(say(`pages.allow_${name}`), tie(teacher, draft, name)))}
    </fieldset>`;
}

function questions(teacher: Teacher) {
  const { draft } = teacher;
  const add = () => {
    draft.questions.push(newQuestion());
    teacher.edited();
    [...document.querySelectorAll<HTMLElement>(".question [name=text]")].at(-1)?.focus();
  };
  return html`${title(teacher)}
    ${area(say("pages.opening"), tie(teacher, draft, "text"))}
    ${draft.questions.map((each, at) => question(teacher, each, at))}
    <div class="row">${action(teacher, "add_question", add, false)}</div>`;
}

function question(teacher: Teacher, draft: DraftQuestion, at: number) {
  const all = teacher.draft.questions;
  const remove = () => {
    all.splice(at, 1);
    teacher.edited();
  };
  const kinds = (["number", "choice", "written", "prediction"] as const).map(
    (kind): [typeof kind, string] => [kind, say(`pages.answer_${kind}`)],
  );
  const choices = linesOf(draft.choices).map((choice): [string, string] => [choice, choice]);
  const answer = {
    number: html`${input(say("pages.right_answer"), tie(teacher, draft, "answer"), { example: say("pages.answer_example"), required: true })}
      ${input(say("pages.unit"), tie(teacher, draft, "unit"), { example: say("pages.unit_example") })}`,
    choice: html`${area(say("pages.choices"), tie(teacher, draft, "choices"), { required: true, rows: 3 })}
      ${select(say("pages.right_answer"), tie(teacher, draft, "right"), [["", say("pages.choose")], ...choices])}`,
    written: nothing,
    prediction: nothing,
  };
  const name = say("pages.question", { number: at + 1 });
  return html`<div class="question" role="group" aria-label=${name}>
    ${area(name, tie(teacher, draft, "text"), { example: at ? "" : say("pages.question_example"), required: true })}
    <div class="row fields">${select(say("pages.answer_kind"), tie(teacher, draft, "kind"), kinds)}${answer[draft.kind]}</div>
    ${draft.kind === "number" ? exactness(teacher, draft) : nothing}
    ${all.length > 1 ? html`<button type="button" class="quiet" @click=${remove}>${say("pages.remove_question")}</button>` : nothing}
  </div>`;
}

function exactness(teacher: Teacher, draft: DraftQuestion) {
  const forms: Array<[string, string]> = [
    ["any", say("pages.form_any")],
    ["simplest", say("pages.form_simplest")],
    ["0", say("pages.form_whole")],
    ...DECIMALS.map((count): [string, string] => [
      `${count}`,
      say("pages.form_decimals", { count }),
    ]),
  ];
  const margin = input(say("pages.tolerance"), tie(teacher, draft, "tolerance"));
  const isUsual = draft.form === "any" && !draft.tolerance.trim();
  return html`<div class="row fields">
      ${select(say("pages.form"), tie(teacher, draft, "form"), forms)}
      ${draft.form === "simplest" ? nothing : margin}
    </div>
    ${isUsual ? html`<p class="dim">${say("pages.usual_exactness")}</p>` : nothing}`;
}

function title(teacher: Teacher) {
  const options = { example: say("pages.title_example"), required: true };
  return input(say("pages.title"), tie(teacher, teacher.draft, "title"), options);
}

function checking(teacher: Teacher) {
  const { draft } = teacher;
  return html`${cards(say("pages.checking"), tie(teacher, draft, "check"), [
    [true, say("pages.check_on"), say("pages.check_on_about")],
    [false, say("pages.check_off"), say("pages.check_off_about")],
  ])}
  ${draft.kind === "worksheet" && !draft.check ? html`<p class="caution">${say("pages.sheet_is_public")}</p>` : nothing}`;
}

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}
