/** A teacher's live view: the frame that every activity has, and the choice of what is in it. */
import { html, nothing, render } from "lit-html";
import { isForHost } from "../../input/host";
import type { Link } from "../../link/link";
import { StandIn } from "../../page/model";
import { TableLink } from "../../table/link";
import { pickLanguage, Words } from "../../text";
import { View } from "../../view";
import type { Action, Snapshot } from "../protocol";
import { asked } from "./asked";
import { board } from "./board";
import { button, type Context, type Local, seated } from "./context";
import { grid } from "./grid";
import { knocks, lobby, shortAddress } from "./lobby";
import { pooled } from "./pooled";
import { voted } from "./voted";

export class RoomView implements Context {
  readonly local: Local = { lobby: false, seat: null, column: null };
  state!: Snapshot;
  words!: Words;
  private readonly frame = document.createElement("div");
  private readonly tableHost = document.createElement("div");
  private table: { model: StandIn; view: View; shown: string } | undefined;
  private readonly unsubscribe: () => void;

  constructor(
    private readonly link: Link<Snapshot, Action>,
    host: HTMLElement,
  ) {
    this.frame.className = "st-room-frame";
    this.tableHost.inert = true;
    this.frame.addEventListener("fullscreenchange", () => this.draw());
    // Jupyter would take a plain key for one of its commands.
    this.frame.addEventListener("keydown", (event) => {
      if (!isForHost(event)) event.stopPropagation();
    });
    host.append(this.frame);
    this.unsubscribe = link.subscribe(() => this.draw());
    this.draw();
  }

  close(): void {
    this.unsubscribe();
    this.table?.view.close();
    this.frame.remove();
  }

  send(action: Action): void {
    this.link.send(action);
  }

  change(local: Partial<Local>): void {
    Object.assign(this.local, local);
    this.draw();
  }

  private draw(): void {
    const { link } = this;
    this.state = link.confirmed;
    this.words = new Words(pickLanguage(this.state.language, navigator.languages));
    render(
      html`<section class="st st-room" lang=${this.words.language} aria-label=${this.state.title}
        data-pending=${link.pending} data-shows=${this.state.shown?.kind ?? "lobby"}>
        ${this.header()} ${this.notice()} ${knocks(this)} ${this.body()}
      </section>`,
      this.frame,
    );
  }

  private header() {
    const { state, words, local, frame } = this;
    const isFull = frame.matches(":fullscreen");
    const fullScreen = () => (isFull ? document.exitFullscreen() : frame.requestFullscreen());
    const here = seated(state).filter((each) => each.online).length;
    const turn = () => this.change({ lobby: !local.lobby });
    const facts = `${shortAddress(state.url)} · ${words.say("room.online", { count: here })}`;
    return html`<header>
      <b>${state.title}</b><span>${state.shown && !local.lobby && !state.ended ? facts : nothing}</span>
      ${state.shown ? button(this, local.lobby ? "back" : "lobby", turn) : nothing}
      ${button(this, state.showsNames ? "hide_names" : "show_names", { type: "names", on: !state.showsNames })}
      ${document.fullscreenEnabled ? button(this, isFull ? "leave_full" : "full", fullScreen) : nothing}
    </header>`;
  }

  private notice() {
    const { state, words, link } = this;
    const notice = (text: string, action: unknown = nothing) =>
      html`<div class="st-room-notice" role="status"><span>${text}</span>${action}</div>`;
    if (link.kernel !== "ready") return notice(words.say(`room.kernel_${link.kernel}`));
    const trouble = state.ended ?? link.refusal?.says;
    if (trouble) return notice(words.sentence(trouble));
    if (!state.isCurrent)
      return notice(words.say("room.elsewhere"), button(this, "resume", { type: "resume" }, true));
    return state.needsCell ? notice(words.say("room.needs_cell")) : nothing;
  }

  private body() {
    const { shown } = this.state;
    if (!shown || this.local.lobby) return this.state.ended ? nothing : lobby(this);
    switch (shown.kind) {
      case "ask":
        return asked(this, shown);
      case "run":
        return pooled(this, shown);
      case "play":
        return board(this, shown);
      case "give":
        return grid(this, shown);
      case "vote":
        this.showTable(shown.table);
        return voted(this, shown, this.tableHost);
    }
  }

  private showTable(snapshot: unknown): void {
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
  }
}
