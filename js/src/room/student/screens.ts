/** What a student sees around the table or the sheet, and in place of them. */
import { html, nothing } from "lit-html";
import type { Words } from "../../text";
import type { Ballot, Choice, Screen } from "../protocol";

export interface Page {
  words: Words;
  find(typed: string): void;
  join(name: string): void;
  vote(move: string): void;
  startAgain(): void;
}

const suits = html`<div class="seat-suits" aria-hidden="true"><i>♠</i><i>♥</i><i>♣</i><i>♦</i></div>`;

export function notice(title: string, text: string, more: unknown = nothing) {
  return html`<div class="seat-card" role="status">${suits}<h1>${title}</h1><p>${text}</p>${more}</div>`;
}

export function warning({ words }: Page, text: string, dismiss: () => void) {
  return html`<p class="seat-warning" role="alert"><span>${text}</span>
    <button type="button" class="st-button" @click=${dismiss}>${words.say("seat.understood")}</button></p>`;
}

export function outside(page: Page, screen: Screen) {
  const { words } = page;
  const { stage } = screen;
  if (stage === "door") return door(page, screen);
  const button = (key: string, press: () => void) =>
    html`<button type="button" class="st-button" data-name="again" @click=${press}>${words.say(key)}</button>`;
  const number = html`<div class="seat-number">${screen.number}</div>${button("seat.other_name", () => page.find(""))}`;
  const more = {
    knocking: number,
    renaming: number,
    removed: button("seat.join_again", () => page.startAgain()),
    moved: button("seat.join_again", () => page.startAgain()),
  }[stage as string];
  return notice(words.say(`seat.${stage}`), words.say(`seat.${stage}_text`), more);
}

function door(page: Page, { matches, says, name }: Screen) {
  const { words } = page;
  const typedIn = (event: Event) =>
    (event.currentTarget as HTMLFormElement).querySelector("input")?.value ?? "";
  const submit = (event: Event) => {
    event.preventDefault();
    const [only, second] = matches ?? [];
    if (!second) page.join(only ?? typedIn(event));
  };
  const match = (name: string) =>
    html`<button type="button" class="st-button" data-primary @click=${() => page.join(name)}>${name}</button>`;
  return html`<form class="seat-card" @submit=${submit}
    @input=${(event: Event) => matches && page.find(typedIn(event))}>
    ${suits}
    <h1><label for="name">${words.say("seat.your_name")}</label></h1>
    <p>${words.say(matches ? "seat.pick" : "seat.type")}</p>
    <input id="name" required maxlength="100" autocomplete="off" autocapitalize="words"
      spellcheck="false" enterkeyhint="go" />
    ${matches?.length ? matches.map(match) : html`<button class="st-button" data-name="join" ?data-primary=${!matches}>${words.say("seat.join")}</button>`}
    ${name ? html`<button type="button" class="st-button" data-name="stay" @click=${() => page.join(name)}>${words.say("seat.stay", { name })}</button>` : nothing}
    <p role="alert">${says ? words.sentence(says) : nothing}</p>
  </form>`;
}

export function ballotOf(page: Page, { choices, chosen, isOpen }: Ballot) {
  const { words } = page;
  const choice = ({ move, label }: Choice) => {
    const isPile = move.startsWith("place");
    return html`<button type="button" class="st-button" data-move=${move} ?data-wide=${!isPile} ?disabled=${!isOpen}
      aria-pressed=${move === chosen} ?data-primary=${move === chosen} @click=${() => page.vote(move)}>
      ${words.say(isPile ? "seat.pile" : "seat.send_up", label.params)}</button>`;
  };
  const now = !choices.length ? "over" : !isOpen ? "closed" : chosen ? "cast" : "open";
  const placing = choices.find(({ move }) => move.startsWith("place"))?.label.params;
  const says = now === "open" && placing ? "seat.vote_card" : `seat.vote_${now}`;
  return html`<div class="seat-ballot">
    <p role="status">${words.say(says, placing)}</p>${choices.map(choice)}</div>`;
}
