/** The two links of a piece of work, and the QR code. */
import { html, nothing } from "lit-html";
import { say } from "../language";
import type { Links } from "../protocol";
import type { Teacher } from "./state";

export function linksCard(teacher: Teacher, { title, students, marking, qr, secret }: Links) {
  const enlarge = ({ currentTarget }: Event) =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : (currentTarget as Element).requestFullscreen?.();
  const mark = () => {
    teacher.draft.tab = "mark";
    teacher.keep();
  };
  return html`<section class="links-card">
    <h2>${title}</h2>
    ${teacher.draft.tab === "set" && teacher.draft.isChanged ? html`<p class="caution">${say("pages.links_changed")}</p>` : nothing}
    <div class="for-students">
      <div>
        ${linkField("students", students)}
        <div class="row">
          ${copyButton(teacher, students, true)}
          <a class="st-button" href=${students} target="_blank">${say("pages.try_it")}</a>
          ${qr ? html`<a class="st-button" href=${qr} download="${title}.png">${say("pages.save_qr")}</a>` : nothing}
        </div>
        <p class="dim">${say(qr ? "pages.students_about" : "pages.no_qr")}</p>
      </div>
      ${qr ? html`<button type="button" class="qr" title=${say("pages.qr")} @click=${enlarge}><img src=${qr} alt=${say("pages.qr")} /></button>` : nothing}
    </div>
    ${linkField("marking", marking)}
    <div class="row">
      ${copyButton(teacher, marking, false)}
      ${teacher.draft.tab === "set" ? html`<a class="st-button" href=${marking} @click=${mark}>${say("pages.tab_mark")}</a>` : nothing}
    </div>
    <p class=${secret ? "caution" : "dim"}>${say(secret ? "pages.marking_secret" : "pages.marking_about")}</p>
  </section>`;
}

function linkField(name: string, address: string) {
  const selectAll = ({ target }: Event) => (target as HTMLInputElement).select();
  return html`<label class="field">${say(`pages.${name}_link`)}
    <input name=${name} readonly .value=${address} @focus=${selectAll} />
  </label>`;
}

function copyButton(teacher: Teacher, address: string, primary: boolean) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(address);
      teacher.copied = address;
      teacher.draw();
    } catch {
      [...document.querySelectorAll("input")].find(({ value }) => value === address)?.focus();
    }
  };
  const text = say(teacher.copied === address ? "pages.copied" : "pages.copy");
  return html`<button type="button" class="st-button" ?data-primary=${primary} aria-live="polite" @click=${copy}>${text}</button>`;
}
