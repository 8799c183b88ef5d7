/** A student's page. The table and the sheets in it are the notebook's own bundle. */
import { html, nothing, render } from "lit-html";
import { Shelf } from "../../keeping/shelf";
import type { Receipt } from "../../link/protocol";
import type { Batch } from "../../link/queue";
import { type Bundle, type Mounted, mount } from "../../page/mount";
import { followTheme } from "../../page/theme";
import { draftsUnder, leftInTheBox, partsOf } from "../../sheet/drafts";
import type { Snapshot } from "../../sheet/protocol";
import { pickLanguage, Words } from "../../text";
import type { CastVote, PhoneMessage, Screen, Task } from "../protocol";
import { story } from "../story";
import { Line, type Listener } from "./line";
import { Outbox } from "./outbox";
import { ballotOf, notice, outside, type Page, warning } from "./screens";
import { keptSecret, newSecret } from "./secret";

const MOST_ACTIONS = 5; // in one message. The rest follow once these are acknowledged.

class StudentsPage implements Page, Listener {
  words = new Words(pickLanguage(null, navigator.languages));
  secret = keptSecret();
  private outbox = new Outbox(this.seat);
  private readonly line = new Line(this);
  private readonly desk = document.createElement("div");
  private screen: Screen | undefined;
  private mounted: { task: Task; widget: Mounted } | undefined;
  private isOnline = true;
  /** The latest message about a name or a vote, until the room has answered it. */
  private wish: PhoneMessage | undefined;
  /** The last name asked for, since a room that was restarted forgets who was knocking. */
  private wantedName: string | undefined;
  /** What was typed and not sent when the teacher last changed the task. */
  private leftBehind: string[] = [];
  private isWarned = false;

  constructor(private readonly bundle: Bundle) {
    this.desk.className = "seat-desk";
    this.line.run();
    this.draw();
  }

  get expectsNews(): boolean {
    return partsIn(this.screen?.task).some(
      ([, block]) => block.kind === "experiment" && block.state.pending,
    );
  }

  next(): PhoneMessage | undefined {
    if (this.wish) return this.wish;
    const unsent = this.outbox.all.find(({ activity }) => activity === this.screen?.task?.activity);
    if (!unsent) return undefined;
    const { activity, client, actions } = unsent;
    // Several written answers together would be more than the room takes in one message.
    const most = JSON.stringify(actions.slice(0, MOST_ACTIONS)).length > 2000 ? 1 : MOST_ACTIONS;
    return { type: "act", activity, batch: { client, actions: actions.slice(0, most) } };
  }

  heard(message: PhoneMessage, screen: Screen | undefined): void {
    if (message === this.wish) this.wish = undefined;
    if (!screen && this.isOnline) return;
    this.isOnline = true;
    // The room soon forgets that a seat has moved, and the student may not yet have looked.
    if (screen && !(this.screen?.stage === "moved" && screen.stage === "door")) {
      const wasKnocking = this.screen?.number !== undefined;
      if (wasKnocking && screen.stage === "door" && !screen.says && this.wantedName) {
        this.join(this.wantedName);
      }
      this.screen = screen;
      // A room that has stopped may come back, with the same task.
      if (screen.stage !== "closed" && screen.stage !== "stopped") this.follow(screen.task);
    }
    this.draw();
  }

  lost(): void {
    this.isOnline = false;
    this.draw();
  }

  find(typed: string): void {
    this.wantedName = undefined;
    this.say({ type: "find", typed });
  }

  join(name: string): void {
    this.wantedName = name;
    this.say({ type: "join", name });
  }

  vote(move: string): void {
    const task = this.screen?.task;
    if (!task?.ballot?.isOpen) return;
    const vote: CastVote = { round: task.ballot.round, move };
    this.say({ type: "act", activity: task.activity, batch: { actions: [vote] } });
  }

  startAgain(): void {
    this.secret = newSecret();
    this.screen = undefined;
    this.outbox = new Outbox(this.seat);
    this.say({ type: "ping" });
  }

  /** What this student's entries in the browser are kept under. */
  private get seat(): string {
    return this.secret.slice(0, 8);
  }

  private say(message: PhoneMessage): void {
    this.wish = message;
    this.line.wake();
  }

  private follow(task: Task | null | undefined): void {
    if (this.mounted?.task.activity !== task?.activity) this.putAway();
    if (!task) return;
    const { activity, ballot, state } = task;
    this.outbox.acknowledge(activity, state as Receipt);
    this.desk.inert = Boolean(ballot);
    const isNew = JSON.stringify(state) !== JSON.stringify(this.mounted?.task.state);
    this.mounted = { task, widget: this.mounted?.widget ?? this.mount(task) };
    if (isNew) this.mounted.widget.show(state);
  }

  private mount({ activity, ballot }: Task): Mounted {
    const send = (batch: Batch) => {
      if (!ballot) this.outbox.keep(activity, batch);
      if (this.isOnline) this.line.wake();
    };
    return mount(this.bundle, this.desk, send, { drafts: `${this.seat}.${activity}` });
  }

  private putAway(): void {
    scrollTo(0, 0);
    if (!this.mounted) return;
    const { task, widget } = this.mounted;
    const drafts = draftsUnder(new Shelf(), `${this.seat}.${task.activity}`);
    const left = partsIn(task).map(([part, block]) => leftInTheBox(block, drafts[part]));
    this.leftBehind = this.screen?.stage === "seated" ? left.filter(Boolean) : [];
    this.isWarned = false;
    widget.close();
    this.mounted = undefined;
  }

  /** In a vote the table takes no moves, but a tap on a pile is a vote for it. */
  private tap({ clientX: x, clientY: y }: MouseEvent): void {
    const pile = [...this.desk.querySelectorAll(".st-lane")].findIndex((lane) => {
      const { left, right, top, bottom } = lane.getBoundingClientRect();
      return left <= x && x < right && top <= y && y < bottom;
    });
    const move = `place ${pile}`;
    if (this.screen?.task?.ballot?.choices.some((each) => each.move === move)) this.vote(move);
  }

  private draw(): void {
    const { screen } = this;
    this.words = new Words(pickLanguage(screen?.language ?? null, navigator.languages));
    const { words } = this;
    const root = document.documentElement;
    if (root.lang !== words.language) root.lang = words.language;
    document.title = words.say("seat.title");
    document.body.dataset.stage = screen?.stage ?? "";
    const isAway = !this.isOnline && screen?.stage !== "closed" && screen?.stage !== "stopped";
    render(
      html`<header ?data-away=${isAway}>
          <b>${words.say("seat.title")}</b>
          <span role="status">${isAway ? words.say("seat.reconnecting") : this.name()}</span>
        </header>
        <main>${this.warnings()}${this.main()}</main>`,
      document.body,
    );
  }

  private name() {
    if (this.screen?.stage !== "seated") return nothing;
    return html`<span>${this.screen.name}</span>
      <button type="button" data-name="not-me" @click=${() => this.say({ type: "leave" })}>${this.words.say("seat.not_me")}</button>`;
  }

  private warnings() {
    const { screen, words, leftBehind } = this;
    const isOwed = this.outbox.all.some(
      ({ activity, actions }) =>
        activity !== screen?.task?.activity && actions.some((it) => "given" in it),
    );
    const dismiss = () => {
      this.isWarned = true;
      this.draw();
    };
    if (this.isWarned || (screen?.stage !== "seated" && screen?.stage !== "closed")) return nothing;
    if (isOwed) return warning(this, words.say("seat.undelivered"), dismiss);
    if (!leftBehind.length) return nothing;
    return warning(this, words.say("seat.left_behind", { typed: leftBehind.join("; ") }), dismiss);
  }

  private main() {
    const { screen, words } = this;
    if (!screen) return nothing;
    if (screen.stage !== "seated") return outside(this, screen);
    if (!screen.task) return notice(words.say("seat.waiting"), words.say("seat.waiting_text"));
    const { ballot } = screen.task;
    return html`${screen.isPaused ? notice(words.say("seat.paused"), words.say("seat.paused_text")) : nothing}
      <div ?hidden=${screen.isPaused}>
        ${screen.story?.length ? html`<div class="st seat-story">${story(screen.story)}</div>` : nothing}
        <div @click=${(event: MouseEvent) => this.tap(event)}>${this.desk}</div>
        ${ballot ? ballotOf(this, ballot) : nothing}
      </div>`;
  }
}

function partsIn(task: Task | null | undefined) {
  const state = task?.state as Snapshot | undefined;
  return state?.blocks ? partsOf(state) : [];
}

followTheme();
new StudentsPage((await import(new URL("widget.js", import.meta.url).href)).default);
