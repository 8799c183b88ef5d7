/** A gradebook's screen: its three tabs, and what Python has to tell the teacher. */
import { html, nothing, render } from "lit-html";
import { isForHost, targetOf } from "../input/host";
import { keepKeys } from "../sheet/keys";
import { pickLanguage, Words } from "../text";
import { adding } from "./adding";
import { classTab, onGridKey } from "./class";
import { badge, type Context, type Local, type Tab, waitingIn } from "./context";
import { onGroupKey } from "./groups";
import type { GradebookLink } from "./link";
import { marking } from "./marking";
import type { Contents, Snapshot } from "./protocol";

const REFRESH_MS = 3000;
const TABS = { mark: marking, class: classTab, add: adding };

export class GradebookView implements Context {
  readonly root = document.createElement("section");
  readonly local: Local = {
    tab: "add",
    question: null,
    row: null,
    ticked: [],
    order: [],
    editing: null,
    isGrid: false,
    cell: null,
    pasted: { collect: "", roster: "" },
    adding: null,
  };
  state!: Snapshot;
  contents!: Contents;
  words!: Words;
  private focus: string | undefined;
  private isDrawing = false;
  private readonly closing = new AbortController();

  constructor(
    readonly link: GradebookLink,
    host: HTMLElement,
  ) {
    const { root } = this;
    const { signal } = this.closing;
    root.className = "st st-book";
    root.tabIndex = -1;
    host.append(root);
    keepKeys(root, signal);
    addEventListener("keydown", (event) => this.onKey(event), { signal, capture: true });
    const timer = setInterval(() => this.refresh(), REFRESH_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    signal.addEventListener(
      "abort",
      link.subscribe(() => this.draw()),
    );
    this.draw();
  }

  close(): void {
    this.closing.abort();
    this.root.remove();
  }

  change(local: Partial<Local>, focus?: string): void {
    Object.assign(this.local, local);
    this.focus = focus ?? this.focus;
    this.draw();
  }

  private refresh(): void {
    const { top, bottom } = this.root.getBoundingClientRect();
    const isInSight = !document.hidden && bottom > 0 && top < innerHeight;
    if (isInSight && !this.link.pending) this.link.send({ type: "refresh" });
  }

  private onKey(event: KeyboardEvent): void {
    const target = targetOf(event);
    if (!this.root.contains(target) || isForHost(event) || event.isComposing) return;
    if (event.ctrlKey || event.metaKey) return;
    const handle = this.local.tab === "mark" ? onGroupKey : onGridKey;
    if (this.state.contents && handle(this, event, target as HTMLElement)) event.preventDefault();
  }

  private draw(): void {
    // Taking away a box that has the focus sends what it holds, which draws again.
    if (this.isDrawing) {
      queueMicrotask(() => this.draw());
      return;
    }
    this.isDrawing = true;
    const { link, root } = this;
    this.state = link.confirmed;
    this.words = new Words(pickLanguage(this.state.language, []));
    if (this.state.contents) this.follow(this.state.contents);
    root.lang = this.words.language;
    root.ariaLabel = this.state.title;
    root.dataset.pending = String(link.underWay.length);
    const hadFocus = root.matches(":focus-within");
    const body = this.state.contents ? TABS[this.local.tab](this) : nothing;
    render(
      html`${this.header()}<div class="st-book-body st-paper">${this.notice()}${body}</div>`,
      root,
    );
    this.isDrawing = false;
    if (this.focus && !link.underWay.some(({ type }) => type === "open")) {
      const next = root.querySelector<HTMLElement>(this.focus);
      this.focus = undefined;
      next?.focus();
    }
    // The keys must not fall to the notebook when the button that was pressed goes away.
    if (hadFocus && !root.matches(":focus-within")) root.focus({ preventScroll: true });
  }

  /** It opens on what needs the teacher, and goes there again when work has been added. */
  private follow(contents: Contents): void {
    const { local, link } = this;
    const isFirst = !this.contents;
    this.contents = contents;
    const done = local.adding && !link.underWay.length ? local.adding : null;
    const isAdded = done && link.told?.seq === done.seq && "says" in link.told;
    if (done) local.adding = null;
    if (isAdded) local.pasted = { ...local.pasted, roster: "", [done.what]: "" };
    if (isFirst || (isAdded && done.what === "collect")) {
      const hasWork = contents.pieces.some(({ totals }) => totals.some((it) => it.points !== null));
      local.tab = this.needs ? "mark" : hasWork || !isFirst ? "class" : "add";
      Object.assign(local, { question: null, row: null, ticked: [], order: [] });
      if (!isFirst) this.focus = "[data-cursor]";
    }
  }

  private get needs(): number {
    const { pieces, offers, unknown } = this.contents;
    return waitingIn(pieces.flatMap(({ totals }) => totals)) + offers.length + unknown.length;
  }

  private header() {
    const tab = (name: Tab) =>
      html`<button type="button" data-name=${name} aria-pressed=${this.local.tab === name}
        @click=${() => this.change({ tab: name, isGrid: false })}>${this.words.say(`screen.tab_${name}`)}${name === "mark" ? badge(this, this.needs) : nothing}</button>`;
    const tabs = this.state.contents ? (Object.keys(TABS) as Tab[]).map(tab) : nothing;
    return html`<header><h2>${this.state.title}</h2><nav>${tabs}</nav></header>`;
  }

  private notice() {
    const { link, words, state } = this;
    const { told } = link;
    const isSlow = link.underWay.some(({ type }) => ["collect", "download"].includes(type));
    const isHeldUp = link.kernel === "busy" && link.underWay.length > 0;
    let [tone, text] = ["", ""];
    if (link.kernel === "gone") [tone, text] = ["wrong", words.say("screen.gone")];
    else if (state.trouble) [tone, text] = ["wrong", state.trouble];
    else if (isSlow || isHeldUp) [tone, text] = ["noted", words.say("screen.working")];
    else if (told && "says" in told) [tone, text] = ["right", told.says];
    else if (told) [tone, text] = ["wrong", words.sentence(told.refusal)];
    return html`<div class="st-book-notice" role="status">${text ? html`<p data-tone=${tone}>${text}</p>` : nothing}</div>`;
  }
}
