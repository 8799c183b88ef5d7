/** The dialog in which a student leaves a shared computer to the next. */
import { html, nothing } from "lit-html";
import { currentDesk, type Desk, desks, handOver, isUsed } from "./desks";
import { language, say } from "./language";
import { begun, notHandedIn } from "./reminders";

export function owner(): string | undefined {
  return desks().find(({ id }) => id === currentDesk())?.name;
}

export function openHandOver(): void {
  document.querySelector("dialog")?.showModal();
}

export function handOverDialog() {
  const others = desks().filter(({ id }) => id !== currentDesk());
  const unhanded = notHandedIn().map(({ title, name }) => `${title} (${name})`);
  const leaving = html`<label class="field">${say("pages.whose")}
      <input name="owner" required pattern=".*\\S.*" maxlength="80" autocomplete="off" dir="auto"
        value=${owner() ?? begun()[0]?.name ?? ""} />
    </label>
    ${unhanded.length ? html`<p class="caution">${say("pages.still_unhanded", { titles: unhanded })}</p>` : nothing}`;
  return html`<dialog aria-labelledby="hand-over">
    <form @submit=${submit}>
      <h2 id="hand-over">${say("pages.hand_over")}</h2>
      <p class="dim">${say("pages.hand_over_how")}</p>
      <p class="dim">${say("pages.hand_over_teacher")}</p>
      ${isUsed() ? leaving : nothing}
      <h3>${say("pages.who_next")}</h3>
      <div class="row">
        <button class="st-button" data-primary>${say("pages.new_student")}</button>
        ${others.map((desk) => html`<button class="st-button" name="desk" value=${desk.id}>${label(desk, others)}</button>`)}
      </div>
      <p class="problem" role="alert" hidden>${say("pages.no_storage")}</p>
      <button type="button" class="quiet" @click=${() => document.querySelector("dialog")?.close()}>${say("pages.cancel")}</button>
    </form>
  </dialog>`;
}

function label({ name, time }: Desk, all: Desk[]) {
  const hasNamesake = all.filter((other) => other.name === name).length > 1;
  const when = new Date(time).toLocaleString(language(), {
    dateStyle: "short",
    timeStyle: "short",
  });
  return html`<bdi>${name}</bdi>${hasNamesake ? html` <small>${when}</small>` : nothing}`;
}

function submit(event: SubmitEvent): void {
  event.preventDefault();
  const form = event.target as HTMLFormElement;
  const next = event.submitter as HTMLButtonElement;
  const name = form.querySelector("input")?.value.trim() ?? "";
  if (handOver(name, next.name ? next.value : null)) location.reload();
  else form.querySelector(".problem")?.removeAttribute("hidden");
}
