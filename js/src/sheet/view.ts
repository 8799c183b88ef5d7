/** One showing of a worksheet, or of a lone question or experiment. */
import { html, nothing, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { experiment } from "../experiment";
import type { StoredWork } from "../keeping/work";
import { correction, signing, studentButton } from "../panels/student";
import { pickLanguage, Words } from "../text";
import { View as TableView } from "../view";
import type { Context, Local } from "./context";
import { cellGame } from "./counting";
import { followingMoves, leftInTheBox, partsOf } from "./drafts";
import { ending, progressBar } from "./ending";
import { figure } from "./figure";
import { keepKeys } from "./keys";
import type { SheetLink } from "./link";
import type { Block, Snapshot } from "./protocol";
import { question } from "./question";
import { ruleBench } from "./rule_bench";

const LAID_OUT_MS = 1000; // by when a new table knows its height

const untouched = (): Local => ({ drafts: {}, typing: null, handedIn: null, renaming: "no" });

export class SheetView implements Context {
  readonly id = `st-${Math.random().toString(36).slice(2)}`;
  readonly root = document.createElement("div");
  local = untouched();
  state: Snapshot;
  words!: Words;

  private readonly closing = new AbortController();
  private readonly tables = new Map<string, { host: HTMLElement; view: TableView }>();
  private readonly sent = new Map<string, string | number>();
  /** The part that was last used, or null for the name. */
  private used: string | null = null;

  constructor(
    readonly link: SheetLink,
    host: HTMLElement,
  ) {
    const { root } = this;
    const { signal } = this.closing;
    this.state = link.confirmed;
    this.local.drafts = link.drafts;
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
    if (local.drafts) this.link.drafts = local.drafts;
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
    for (const [part, { view }] of this.tables) {
      if (link.table(part)) continue;
      view.close();
      this.tables.delete(part);
    }
    // Keys would go to the notebook if the focused button vanished and took the focus with it.
    if (focused && !focused.isConnected) {
      (around.isConnected ? around : root).focus({ preventScroll: true });
    }
    this.followBoards(Boolean(focused));
  }

  /** On a counting board, the keys go to each new table, and to the button once its game is over. */
  private followBoards(hasKeys: boolean): void {
    for (const [part, block] of partsOf(this.state)) {
      const played = block.kind === "question" && block.board?.played;
      const table = played && this.tables.get(played.key);
      if (!table || table.host.dataset.ended === String(Boolean(played.says))) continue;
      table.host.dataset.ended = String(Boolean(played.says));
      const game = this.root.querySelector<HTMLElement>(`[data-board="${part}"]`);
      const next = game?.querySelector<HTMLElement>(".st-cell-head [data-primary]") ?? game;
      if (hasKeys) (played.says ? next : table.view.root)?.focus({ preventScroll: true });
      else if (!this.link.onPage) continue; // A tap may move no focus.
      const sizing = new ResizeObserver(() => {
        for (const each of [table.host, game?.firstElementChild])
          each?.scrollIntoView({ block: "nearest" });
      });
      sizing.observe(table.host);
      setTimeout(() => sizing.disconnect(), LAID_OUT_MS);
    }
  }

  /** With no kernel nothing is sent, so the focus tells where the student is. */
  private noteUse({ target }: Event): void {
    const part = (target as Element).closest<HTMLElement>("[data-part]")?.dataset.part;
    if (!part || this.link.kernel !== "gone") return;
    this.used = part;
    queueMicrotask(() => this.draw());
  }

  private follow(state: Snapshot): void {
    if (state.keeping?.copy.writer !== this.state.keeping?.copy.writer) {
      this.local = { ...untouched(), drafts: this.link.drafts };
    }
    this.local.drafts = followingMoves(this.local.drafts, state);
    // Python tidies what was typed, so a draft gives way to its own answer once that is back.
    for (const action of this.link.unanswered) {
      if (action.type === "answer") this.sent.set(action.part, action.given);
    }
    if (!this.link.pending) {
      for (const [part, given] of this.link.refusal ? [] : this.sent) {
        if (this.local.drafts[part]?.trim() === given) delete this.local.drafts[part];
        this.link.drafts = this.local.drafts;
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
        ? this.nameCard()
        : html`${repeat(
            partsOf(state),
            ([part], at) => part || at,
            ([part, block]) => html`${this.block(block, part)}${this.trouble(part)}`,
          )}
            ${isLone ? nothing : ending(this)}`;
    return html`${isLone ? nothing : this.heading()} ${this.trouble(null)} ${body}`;
  }

  private nameCard() {
    const { words } = this;
    const continuing = ({ name, done = 0, total = 0 }: StoredWork) =>
      words.say(total ? "sheet.continue" : "sheet.continue_as", { name, done, total });
    return html`<div class="st-welcome st-paper">
      <p>${words.say("sheet.welcome")}</p>
      ${signing(this, continuing)}
    </div>`;
  }

  private heading() {
    const { title, name, asksName } = this.state;
    return html`<div class="st-sheet-head">
      <h2>${title}</h2>
      ${progressBar(this)} ${asksName && name ? [studentButton(this, name), correction(this, name)] : nothing}
    </div>`;
  }

  private block(block: Block, part: string) {
    switch (block.kind) {
      case "text":
        return html`<div class="st-prose">${unsafeHTML(block.html)}</div>`;
      case "figure":
        return figure(block.svg, this.words.say("sheet.figure"));
      case "absent":
        return html`<p class="st-trouble">${this.words.say("sheet.absent", { title: block.title })}</p>`;
      case "question":
        return html`${question(this, block, part)}${cellGame(this, block, part, block.board?.played && this.table(block.board.played.key))}${block.isOpen ? nothing : this.tooLate(block, part)}`;
      case "experiment":
        return html`<div class="st-bench st-paper" data-part=${part}>
          ${experiment(block.state, this.words, (action) => this.link.send({ type: "experiment", part, action }))}
          ${block.state.is_held_back ? html`<p class="st-held-back">${this.words.say("sheet.held_back")}</p>` : nothing}
        </div>`;
      case "bench":
        return ruleBench(this, block, part);
      case "table":
        return this.table(part);
    }
  }

  private tooLate(block: Block, part: string) {
    const typed = leftInTheBox(block, this.local.drafts[part]);
    if (!typed || this.link.pending) return nothing;
    return html`<p class="st-trouble" role="alert">${this.words.say("sheet.too_late", { typed })}</p>`;
  }

  private table(part: string) {
    const link = this.link.table(part);
    if (link && !this.tables.has(part)) {
      const host = Object.assign(document.createElement("div"), { className: "st-inner-table" });
      host.dataset.part = part;
      this.tables.set(part, { host, view: new TableView(link, host) });
    }
    return this.tables.get(part)?.host;
  }

  /** A long page hides both its ends, so trouble is told under the part that was last used. */
  private trouble(part: string | null) {
    const { link, state, words } = this;
    if (part !== (state.parts.find((id) => id === this.used) ?? null)) return nothing;
    const keys = [];
    if (link.kernel === "busy") keys.push(link.onPage ? "sheet.waiting" : "sheet.busy");
    if (link.kernel === "gone") keys.push(link.onPage ? "table.disconnected" : "sheet.no_kernel");
    if (state.keeping && link.work.failing) keys.push("assignment.unsaved");
    else if (state.keeping && link.kernel === "gone") keys.push("sheet.kept");
    const said = keys.map((key) => words.say(key));
    const { refusal } = link;
    if (refusal && refusal.seq !== this.local.renaming) said.unshift(words.sentence(refusal.says));
    return said.length ? html`<p class="st-trouble" role="alert">${said.join(" ")}</p>` : nothing;
  }
}

/** A link in the text must not take the student away from the page. */
function openElsewhere({ target }: Event): void {
  const link = (target as Element).closest("a");
  if (link) Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
}
