/** A room as the teacher sees it: the desk around a stage, or at the projector's address the stage alone. */
import { html, nothing, render } from "lit-html";
import { isForHost, targetOf } from "../../input/host";
import type { Link } from "../../link/link";
import { StandIn } from "../../page/model";
import { TableLink } from "../../table/link";
import { pickLanguage, Words } from "../../text";
import { View } from "../../view";
import { controls, desk, notice, notices } from "../desk/desk";
import type { Action, Snapshot } from "../protocol";
import { button, type Context, type Local } from "./context";
import { fit, stage } from "./stage";

// A presenter's clicker sends the keys that a slide show uses.
const KEYS: Record<string, "next" | "back" | "pause"> = {
  ArrowRight: "next",
  ArrowDown: "next",
  PageDown: "next",
  Space: "next",
  ArrowLeft: "back",
  ArrowUp: "back",
  PageUp: "back",
  KeyB: "pause",
  Period: "pause",
};

export class RoomView implements Context {
  readonly local: Local = { panel: null, seat: null, column: null };
  state!: Snapshot;
  words!: Words;
  private readonly frame = document.createElement("div");
  private readonly screen = document.createElement("div");
  private readonly tableHost = document.createElement("div");
  private readonly closing = new AbortController();
  private table: { model: StandIn; view: View; shown: string } | undefined;
  private isPrinting = false;

  constructor(
    private readonly link: Link<Snapshot, Action>,
    host: HTMLElement,
  ) {
    const { frame, screen } = this;
    const { signal } = this.closing;
    frame.className = "st-room-frame";
    screen.className = "st-room-screen";
    frame.tabIndex = screen.tabIndex = -1;
    this.tableHost.inert = true;
    screen.addEventListener("fullscreenchange", () => {
      this.draw();
      screen.focus({ preventScroll: true });
    });
    frame.addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("message", (event) => this.onProjectorsKey(event), { signal });
    const sizes = new ResizeObserver(() => fit(screen));
    sizes.observe(screen);
    screen.addEventListener("load", () => fit(screen), { capture: true });
    host.append(frame);
    const unsubscribe = link.subscribe(() => this.draw());
    signal.addEventListener("abort", () => {
      unsubscribe();
      sizes.disconnect();
    });
    this.draw();
  }

  close(): void {
    this.closing.abort();
    this.table?.view.close();
    this.frame.remove();
  }

  send(action: Action): void {
    if (action.type === "print") this.isPrinting = true;
    if (action.type === "teach" || action.type === "give") this.local.panel = null;
    this.link.send(action);
  }

  change(local: Partial<Local>): void {
    Object.assign(this.local, local);
    this.draw();
  }

  private onKey(event: KeyboardEvent): void {
    if (isForHost(event)) return;
    event.stopPropagation(); // Jupyter would take a plain key for one of its commands.
    const typedIn =
      event.code === "Space" ? "button, input, textarea, select" : "input, textarea, select";
    const isPlain = !(event.ctrlKey || event.metaKey || targetOf(event).matches(typedIn));
    if (!(KEYS[event.code] && isPlain)) return;
    event.preventDefault();
    if (event.repeat) return;
    // The projector's window has the focus once it is clicked, so the desk acts on its keys.
    if (this.state.desk) this.press(event.code);
    else window.opener?.postMessage({ sirtommyKey: event.code }, "*");
  }

  private onProjectorsKey({ origin, data }: MessageEvent): void {
    if (this.state.desk?.projector?.startsWith(`${origin}/`)) this.press(data?.sirtommyKey);
  }

  /** All the desks of a notebook hear the projector, and Python drops a repeated step. */
  private press(code: string): void {
    const { desk, isPaused, ended } = this.state;
    const type = KEYS[code];
    if (!(desk && type) || ended) return;
    if (type === "pause") this.send({ type, on: !isPaused });
    else if (type === "next" ? desk.next : desk.canGoBack) this.send({ type, stamp: desk.stamp });
  }

  private draw(): void {
    const { link, frame, screen } = this;
    const [before, state] = [this.state, link.confirmed];
    const focused = frame.querySelector(":focus");
    this.state = state;
    this.words = new Words(pickLanguage(state.language, navigator.languages));
    const isNewWork = before && before.desk?.activity !== state.desk?.activity;
    if (isNewWork) Object.assign(this.local, { panel: null, column: null });
    frame.dataset.side = state.desk ? "desk" : "projector";
    render(
      stage(this, (snapshot) => this.showTable(snapshot), this.stageControls()),
      screen,
    );
    render(
      state.desk
        ? html`<section class="st st-desk st-paper" lang=${this.words.language} aria-label=${state.title}
            data-pending=${link.pending}>
            ${this.trouble()} ${notices(this, state.desk)} ${desk(this, state.desk, screen)}
          </section>`
        : screen,
      frame,
    );
    fit(screen);
    if (focused && !focused.isConnected) screen.focus({ preventScroll: true });
    if (state.desk?.printed && this.isPrinting) this.print(state.desk.printed);
  }

  private stageControls() {
    const { state, screen, link, words } = this;
    const isFull = screen.matches(":fullscreen");
    if (state.desk && !isFull) return nothing;
    if (link.kernel === "gone" && !this.state.ended)
      return html`<mark>${words.say("room.stopped")}</mark>`;
    if (!state.desk)
      return isFull ? nothing : button(this, "full", () => screen.requestFullscreen());
    const waits = state.desk.knocks.length + state.desk.offers.length;
    return html`${waits ? html`<mark>${words.say("room.knocking")}</mark>` : nothing}
      ${controls(this, state.desk)} ${button(this, "leave_full", () => document.exitFullscreen())}`;
  }

  private trouble() {
    const { words, link } = this;
    if (link.kernel !== "ready") return notice(words.say(`room.kernel_${link.kernel}`));
    return link.refusal && !this.state.ended ? notice(words.sentence(link.refusal.says)) : nothing;
  }

  private print(page: string): void {
    this.isPrinting = false;
    this.send({ type: "printed" });
    this.frame.parentElement?.querySelector("iframe")?.remove();
    const paper = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: page });
    paper.addEventListener("load", () => paper.contentWindow?.print());
    this.frame.after(paper);
  }

  private showTable(snapshot: unknown): HTMLElement {
    const shown = JSON.stringify(snapshot);
    if (!this.table) {
      const model = new StandIn(() => {}, snapshot);
      const link = new TableLink(model);
      link.connect();
      this.table = { model, view: new View(link, this.tableHost), shown };
    } else if (shown !== this.table.shown) {
      this.table.shown = shown;
      this.table.model.show(snapshot);
    }
    return this.tableHost;
  }
}
