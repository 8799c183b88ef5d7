/** One showing of a table: holds what is local to it, and redraws when anything changes. */
import { html, nothing, render } from "lit-html";
import { describeChange, describeHelp, isNewSentence } from "./announce";
import type { Context, Local } from "./context";
import { Autoplay } from "./input/autoplay";
import { listenToKeys } from "./input/keys";
import { Pointer } from "./input/pointer";
import { WRITTEN } from "./keeping/shelf";
import { assignmentStrip, handInNotice, nameCard } from "./panels/assignment";
import { finishOnStock } from "./panels/coach";
import { drawer } from "./panels/drawer";
import { result } from "./panels/ending";
import { footer } from "./panels/footer";
import { recordNotice } from "./panels/record";
import { strategyStrip } from "./panels/strategy";
import { mainButtons, toolbar } from "./panels/toolbar";
import { board } from "./table/board";
import { Cards } from "./table/cards";
import { boxStyle, type Geometry, measure } from "./table/geometry";
import type { TableLink } from "./table/link";
import type { Snapshot } from "./table/protocol";
import { pickLanguage, Words } from "./text";

const USUAL = { width: 595, fontSize: 14 };

export class View implements Context {
  readonly root = document.createElement("div");
  readonly local: Local = {
    menu: null,
    forgetting: false,
    pointed: null,
    studied: null,
    term: null,
    reading: null,
    copied: null,
    handedIn: null,
    renaming: "no",
  };
  readonly autoplay: Autoplay;
  // Set by `draw`, before anything can be shown or clicked.
  state!: Snapshot;
  words!: Words;
  geometry!: Geometry;

  private readonly cards = new Cards();
  private readonly speaker = document.createElement("div");
  private readonly closing = new AbortController();
  private readonly sizes = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
  private size = USUAL;
  private announced: Snapshot | undefined;
  private opened: Record<string, unknown> | undefined;
  private drawing = false;

  constructor(
    readonly link: TableLink,
    host: HTMLElement,
  ) {
    this.autoplay = new Autoplay(link, () => this.draw());
    const { root } = this;
    const { signal } = this.closing;
    root.className = "st";
    root.tabIndex = -1;
    root.setAttribute("role", "application");
    this.speaker.className = "st-speaker";
    this.speaker.setAttribute("role", "status");
    host.append(root);

    const pointer = new Pointer(this, this.cards);
    pointer.listen(signal);
    listenToKeys(this, pointer, signal);
    for (const name of ["storage", WRITTEN]) {
      addEventListener(name, () => this.showsKeptGames() && this.draw(), { signal });
    }
    root.addEventListener("focusin", (event) => this.leaveMenu(event.target), { signal });
    root.addEventListener("focusout", (event) => this.leaveMenu(event.relatedTarget), { signal });
    signal.addEventListener(
      "abort",
      link.subscribe(() => this.draw()),
    );
    this.sizes.observe(root);
    this.draw(false);
  }

  close(): void {
    this.closing.abort();
    this.sizes.disconnect();
    this.autoplay.stop();
    this.root.remove();
  }

  change(local: Partial<Local>): void {
    Object.assign(this.local, local);
    if (!this.local.menu) this.local.forgetting = false;
    this.draw();
  }

  announce(text: string): void {
    // A fresh node is read out even when its text is the same as before.
    this.speaker.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  }

  private draw(animate = true): void {
    const { root, link } = this;
    const state = link.predicted;
    if (!state || this.closing.signal.aborted) return;
    const focused = root.querySelector(":focus");
    this.state = state;
    this.words = new Words(pickLanguage(state.settings.language, navigator.languages));
    const isEnding = Boolean(root.closest(".st-cell-game"));
    this.geometry = measure(this.size.width, this.size.fontSize / USUAL.fontSize, state, isEnding);
    this.noteNews();
    this.autoplay.review(state);

    // Setting the language, even to the same one, restyles every element under it.
    if (root.lang !== this.words.language) root.lang = this.words.language;
    root.setAttribute("aria-label", this.words.say("table.name"));
    root.toggleAttribute("data-strategy", Boolean(state.plan));
    root.toggleAttribute("data-narrow", this.geometry.narrow);
    Object.assign(root.dataset, {
      status: state.status,
      kernel: link.kernel,
      pending: link.pending,
    });
    this.drawing = true;
    render(this.template(), root);
    this.cards.draw(this, animate);
    this.keepFocus(focused);
    this.bringIntoSight();
    this.drawing = false;
  }

  private template() {
    const thumb = this.geometry.narrow
      ? html`<div class="st-thumb" style=${boxStyle(this.geometry.thumb)}>${mainButtons(this)}</div>`
      : nothing;
    const overlay = this.state.status === "playing" ? [thumb, finishOnStock(this)] : result(this);
    return html`<div class="st-felt">
        ${assignmentStrip(this)} ${toolbar(this)} ${board(this, this.cards.layer, overlay)}
        ${nameCard(this)} ${strategyStrip(this)} ${footer(this)} ${handInNotice(this)} ${recordNotice(this)}
      </div>
      ${drawer(this)} ${this.speaker}`;
  }

  /** Announces what Python has confirmed since last time, and forgets what that outdates. */
  private noteNews(): void {
    const [before, now] = [this.announced, this.link.confirmed];
    if (this.link.pending || !now || before === now) return;
    this.announced = now;
    const moved = before && before.epoch !== now.epoch;
    if (moved) Object.assign(this.local, { reading: null, studied: null, term: null });
    // The snapshot that answers the request for a record may come after the record itself.
    const { copied } = this.local;
    if (moved || (copied?.done && copied.sent !== this.link.sent)) this.local.copied = null;
    if (!before || !this.root.matches(":focus-within")) return; // other views stay silent
    const { refusal } = this.link;
    if (refusal && refusal.seq !== before.refusal?.seq)
      this.announce(this.words.spoken.sentence(refusal.says));
    else if (isNewSentence(before, now))
      this.announce(this.words.spoken.sentence(now.exercise.says));
    else this.announce((moved ? describeChange : describeHelp)(before, now, this.words));
  }

  /** Keys would go to the notebook if the focused button vanished and took the focus with it. */
  private keepFocus(focused: Element | null): void {
    if (!focused || (focused.isConnected && !focused.hasAttribute("aria-hidden"))) return;
    // Not the card's lane: Enter pressed again there would bury the card just uncovered.
    const stock = this.root.querySelector<HTMLElement>("[data-spot=stock-0]:not([aria-hidden])");
    (stock ?? this.root).focus({ preventScroll: true });
  }

  /** A drawer, a notice or the ending's buttons may open under the table, past the window's edge. */
  private bringIntoSight(): void {
    const before = this.opened;
    const { attempt, exercise, watching, coach, settings } = this.state;
    const isFilling = coach?.habits === "thinking" && settings.panel === "habits";
    this.opened = {
      // A puzzle or a mistake is picked in the drawer, which may lie under the table.
      ".st-felt": (exercise || watching) && `${attempt} ${exercise?.at}`,
      ".st-ending": this.state.status !== "playing",
      ".st-drawer": settings.panel && `${settings.panel} ${isFilling}`,
      ".st-notice": this.local.copied,
      ".st-menu": this.local.menu,
      ".st-forget": this.local.forgetting,
    };
    if (!before || !this.root.matches(":focus-within")) return;
    for (const [selector, now] of Object.entries(this.opened)) {
      if (now && now !== before[selector]) {
        this.root.querySelector(selector)?.scrollIntoView({ block: "nearest" });
      }
    }
  }

  private showsKeptGames(): boolean {
    return this.local.menu === "deal" || Boolean(this.link.confirmed?.untouched);
  }

  private leaveMenu(target: EventTarget | null): void {
    const { menu, reading } = this.local;
    if (this.drawing || !(menu || reading)) return;
    // Safari gives the focus to the root when a button is clicked, so the root closes no menu.
    const inside =
      target === this.root || (target as Element | null)?.closest(`[data-menu=${menu}]`);
    this.change({ menu: inside ? menu : null, reading: null });
  }

  private resize(): void {
    const width =
      this.root.querySelector(".st-felt")?.clientWidth ??
      Math.min(this.root.clientWidth, USUAL.width);
    const fontSize = Number.parseFloat(getComputedStyle(this.root).fontSize);
    if (!width || (width === this.size.width && fontSize === this.size.fontSize)) return;
    this.size = { width, fontSize };
    this.draw(false);
  }
}
