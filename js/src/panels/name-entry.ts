/** The box for a student's name, on a table and on a worksheet. */
import { html, nothing } from "lit-html";
import type { Words } from "../text";

export function nameEntry(
  { words }: { words: Words },
  name: string,
  use: (name: string) => void,
  buttons: unknown,
  autocapitalize?: "words",
) {
  const label = words.say("assignment.ask");
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    use((event.target as HTMLFormElement).querySelector("input")?.value ?? "");
  };
  return html`<form class="st-entry" @submit=${submit}>
    <input type="text" name="student" aria-label=${label} placeholder=${label} .value=${name}
      autocomplete="off" autocapitalize=${autocapitalize ?? nothing} spellcheck="false" dir="auto" />
    ${buttons}
  </form>`;
}
