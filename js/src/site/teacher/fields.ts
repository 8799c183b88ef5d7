/** Form fields, each tied to one property of what the teacher has typed. */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { say } from "../language";
import type { Teacher } from "./state";

export interface Tie<Value> {
  name: string;
  value: Value;
  set(value: Value): void;
}

export function tie<Holder, Key extends keyof Holder & string>(
  teacher: Teacher,
  holder: Holder,
  name: Key,
): Tie<Holder[Key]> {
  const set = (value: Holder[Key]) => {
    holder[name] = value;
    teacher.edited();
  };
  return { name, value: holder[name], set };
}

const typed = (event: Event) => (event.target as HTMLInputElement).value;

export function input(
  label: string,
  { name, value, set }: Tie<string>,
  { example = "", required = false } = {},
) {
  return html`<label class="field">${label}
    <input name=${name} dir="auto" autocomplete="off" placeholder=${example} ?required=${required}
      .value=${live(value)} @input=${(event: Event) => set(typed(event))} />
  </label>`;
}

export function area(
  label: string,
  { name, value, set }: Tie<string>,
  { example = "", required = false, rows = 2 } = {},
) {
  return html`<label class="field">${label}
    <textarea name=${name} dir="auto" autocomplete="off" rows=${rows} placeholder=${example} ?required=${required}
      .value=${live(value)} @input=${(event: Event) => set(typed(event))}></textarea>
  </label>`;
}

/** Each option is a value and its label. The value "" stands for no choice yet. */
export function select<Value extends string>(
  label: string,
  { name, value, set }: Tie<Value>,
  options: Array<[Value, string]>,
) {
  return html`<label class="field">${label}
    <select name=${name} required @change=${(event: Event) => set(typed(event) as Value)}>
      ${options.map(([each, text]) => html`<option value=${each} .selected=${live(each === value)}>${text}</option>`)}
    </select>
  </label>`;
}

/** Options for `select`, whose values are their places. */
export function titled(items: Array<{ title: string }>): Array<[string, string]> {
  return items.map(({ title }, at) => [String(at), title]);
}

export function checkbox(label: string, { name, value, set }: Tie<boolean>) {
  return html`<label class="tick">
    <input type="checkbox" name=${name} .checked=${live(value)} @change=${() => set(!value)} /> ${label}
  </label>`;
}

/** Each option is a value, its label, and a sentence about it. */
export function cards<Value>(
  legend: string,
  { name, value, set }: Tie<Value>,
  options: Array<[Value, string, string]>,
) {
  const card = ([each, label, about]: [Value, string, string]) => html`<label>
    <input type="radio" name=${name} value=${each} .checked=${live(each === value)} @change=${() => set(each)} />
    <span><b>${label}</b><small>${about}</small></span>
  </label>`;
  return html`<fieldset><legend>${legend}</legend><div class="cards">${options.map(card)}</div></fieldset>`;
}

/** Without `click`, it submits its form. */
export function action(teacher: Teacher, name: string, click?: () => void, primary = true) {
  return html`<button type=${click ? "button" : "submit"} class="st-button" ?data-primary=${primary} data-name=${name}
    aria-disabled=${teacher.busy !== null} @click=${click}>${say(`pages.${name}`)}</button>`;
}

/** How the work of those buttons is going. */
export function outcome({ busy, problem }: Teacher, ...names: string[]) {
  if (busy && names.includes(busy)) {
    return html`<div class="waiting" role="status">
      <progress aria-label=${say("pages.working")}></progress><p>${say("pages.working")}</p>
    </div>`;
  }
  const isOurs = problem && names.includes(problem.at);
  return isOurs ? html`<p class="problem" role="alert">${problem.says}</p>` : nothing;
}
