/** One showing of a worksheet, or of a lone question or experiment. */
import { html, nothing, render } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { experiment } from "../experiment";
import { pickLanguage, Words } from "../text";
import { View as TableView } from "../view";
import type { Context, Local } from "./context";
import { ending, progressBar } from "./ending";
import { figure } from "./figure";
import { keepKeys } from "./keys";
import type { SheetLink } from "./link";
import type { Block, Snapshot } from "./protocol";
import { question } from "./question";
import { correction, nameCard, studentButton } from "./student";

const untouched = (): Local => ({ drafts: {}, typing: null, handedIn: null, renaming: "no" });

export class SheetView implements Context {
  readonly id = `st-${Math.random().toString(36).slice(2)}`;
  readonly root = document.createElement("div");
  local = untouched();
  state: Snapshot;
  words!: Words;

  private readonly closing = new AbortController();
  private readonly tables = new Map<number, { host: HTMLElement; view: TableView }>();
  private readonly sent = new Map<number, string | number>();
  /** The part that was last used, or null for the name. */
  private used: number | null = null;

  constructor(
    readonly link: SheetLink,
    host: HTMLElement,
  ) {
    const { root } = this;
    const { signal } = this.closing;
    this.state = link.confirmed;
    root.className = "st st-sheet";
    root.tabIndex = -1; // a click on the text must not leave the keys with the notebook
    root.setAttribute("role", "group");
    host.append(root);
    keepKeys(root, signal);
    root.addEventListener("focusin", (event) => this.noteUse(event), { signal });
    root.addEventListener("click", openElsewhere, { signal });
    signal.addEventListener(
      "abort",
      link.subscribe(() => this.draw()),
    );
    this.draw();
  }

  close(): void {
    this.closing.abort();
    for (const { view } of this.tables.values()) view.close();
    this.root.remove();
  }

  change(local: Partial<Local>): void {
    Object.assign(this.local, local);
    if (local.drafts) this.link.store.keepDrafts(this.state, local.drafts);
    this.draw();
  }

  private draw(): void {
    const { root, link } = this;
    const focused = root.querySelector(":focus");
    const around = focused?.closest<HTMLElement>(".st-question") ?? root;
    this.follow(link.confirmed);
    this.words = new Words(pickLanguage(link.language, navigator.languages));
    if (root.lang !== this.words.language) root.lang = this.words.language;
    root.setAttribute("aria-label", this.state.title || this.words.say("sheet.task"));
    root.toggleAttribute("data-lone", this.state.title === null);
    Object.assign(root.dataset, { kernel: link.kernel, pending: link.pending });
    render(this.template(), root);
    // Keys would go to the notebook if the focused button vanished and took the focus with it.
    if (focused && !focused.isConnected) {
      (around.isConnected ? around : root).focus({ preventScroll: true });
    }
  }

  /** With no kernel nothing is sent, so the focus tells where the student is. */
  private noteUse({ target }: Event): void {
    const part = (target as Element).closest<HTMLElement>("[data-part]")?.dataset.part;
    if (!part || this.link.kernel !== "gone") return;
    this.used = Number(part);
    queueMicrotask(() => this.draw());
  }

  private follow(state: Snapshot): void {
    if (state.keeping?.copy.writer !== this.state.keeping?.copy.writer) {
      this.local = { ...untouched(), drafts: this.link.store.drafts(state) };
    }
    // Python tidies what was typed, so a draft gives way to its own answer once that is back.
    for (const action of this.link.unanswered) {
      if (action.type === "answer") this.sent.set(action.part, action.given);
    }
    if (!this.link.pending) {
      for (const [part, given] of this.link.refusal ? [] : this.sent) {
        if (this.local.drafts[part]?.trim() === given) delete this.local.drafts[part];
        this.link.store.keepDrafts(state, this.local.drafts);
      }
      this.sent.clear();
    }
    const latest = this.link.unanswered.findLast(({ type }) => type !== "merge");
    if (latest) this.used = "part" in latest ? latest.part : null;
    this.state = state;
  }

  private template() {
    const { state } = this;
    const isLone = state.title === null;
    const body =
      state.asksName && !state.name
        ? nameCard(this)
        : html`${state.blocks.map((block, part) => html`${this.block(block, part)}${this.trouble(part)}`)}
            ${isLone ? nothing : ending(this)}`;
    return html`${isLone ? nothing : this.heading()} ${this.trouble(null)} ${body}`;
  }

  private heading() {
    const { title, name, asksName } = this.state;
    return html`<div class="st-sheet-head">
      <h2>${title}</h2>
      ${progressBar(this)} ${asksName && name ? [studentButton(this, name), correction(this, name)] : nothing}
    </div>`;
  }

  private block(block: Block, part: number) {
    switch (block.kind) {
      case "text":
        return html`<div class="st-prose">${unsafeHTML(block.html)}</div>`;
      case "figure":
        return figure(block.svg, this.words.say("sheet.figure"));
      case "absent":
        return html`<p class="st-trouble">${this.words.say("sheet.absent", { title: block.title })}</p>`;
      case "question":
        return question(this, block, part);
      case "experiment":
        return html`<div class="st-bench st-paper" data-part=${part}>
          ${experiment(block.state, this.words, (action) => this.link.send({ type: "experiment", part, action }))}
        </div>`;
      case "table":
        return this.table(part);
    }
  }

  private table(part: number) {
    const link = this.link.table(part);
    if (link && !this.tables.has(part)) {
      const host = Object.assign(document.createElement("div"), { className: "st-inner-table" });
      host.dataset.part = String(part);
      this.tables.set(part, { host, view: new TableView(link, host) });
    }
    return this.tables.get(part)?.host;
  }

  /** A long page hides both its ends, so trouble is told under the part that was last used. */
  private trouble(part: number | null) {
    const { link, state, words } = this;
    if (part !== this.used) return nothing;
    const keys = [];
    if (link.kernel === "busy") keys.push(link.onPage ? "sheet.waiting" : "sheet.busy");
    if (link.kernel === "gone") keys.push(link.onPage ? "table.disconnected" : "sheet.no_kernel");
    if (state.keeping && link.store.failing) keys.push("assignment.unsaved");
    else if (state.keeping && link.kernel === "gone") keys.push("sheet.kept");
    const said = keys.map((key) => words.say(key));
    if (link.refusal) said.unshift(words.sentence(link.refusal.says));
    return said.length ? html`<p class="st-trouble" role="alert">${said.join(" ")}</p>` : nothing;
  }
}

/** A link in the text must not take the student away from the page. */
function openElsewhere({ target }: Event): void {
  const link = (target as Element).closest("a");
  if (link) Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
}
