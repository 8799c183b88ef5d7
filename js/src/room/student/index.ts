/** A student's page. The table and the sheets in it are the notebook's own bundle. */
import { html, nothing, render } from "lit-html";
import { type Bundle, type Mounted, mount } from "../../page/mount";
import { pickLanguage, Words } from "../../text";
import type { Screen, Task } from "../protocol";
import { Line, type Listener } from "./line";
import { ballotOf, notice, outside, type Page } from "./screens";
import { keptSecret, newSecret } from "./secret";

// Within the limits in `limits.py`. The queue sends the rest once these are acknowledged.
const MOST_ACTIONS = 10;
const SEND_EVERY_MS = 50;
const FIND_AFTER_MS = 150;

class StudentsPage implements Page, Listener {
  words = new Words(pickLanguage(null, navigator.languages));
  private secret = keptSecret();
  private readonly line = new Line(this);
  private readonly desk = document.createElement("div");
  private screen: Screen | undefined;
  private mounted: { activity: string; widget: Mounted; shown: string } | undefined;
  private isOnline = true;
  /** What has been asked for and not yet granted, to be asked again on a new connection. */
  private wanted: { name?: string; vote?: { round: number; move: string } } = {};
  private finding: ReturnType<typeof setTimeout> | undefined;
  private outgoing: { activity: string; batch: object } | undefined;
  private isResting = false;

  constructor(private readonly bundle: Bundle) {
    this.desk.className = "seat-desk";
    this.line.open();
    this.draw();
  }

  opened(): void {
    this.line.send({ type: "hello", secret: this.secret });
    if (this.wanted.name) this.join(this.wanted.name);
    if (this.wanted.vote) this.vote(this.wanted.vote.move);
  }

  heard(screen: Screen): void {
    const { stage, task } = screen;
    const { vote } = this.wanted;
    const ballot = task?.ballot;
    this.screen = screen;
    this.isOnline = true;
    if (stage === "seated" || screen.says) this.wanted.name = undefined;
    const isPending = ballot?.isOpen && ballot.round === vote?.round && ballot.chosen !== vote.move;
    if (!isPending) this.wanted.vote = undefined;
    // A room that has stopped may come back, and the moves that it owes are still in the queue.
    if (stage === "closed" || stage === "stopped") this.line.retry();
    else this.follow(task);
    if (stage === "elsewhere" || stage === "moved") this.line.close();
    this.draw();
  }

  lost(): void {
    this.isOnline = false;
    this.draw();
  }

  find(typed: string): void {
    this.wanted.name = undefined;
    clearTimeout(this.finding);
    this.finding = setTimeout(() => this.line.send({ type: "find", typed }), FIND_AFTER_MS);
  }

  join(name: string): void {
    clearTimeout(this.finding);
    this.wanted.name = name;
    this.line.send({ type: "join", name });
  }

  vote(move: string): void {
    const task = this.screen?.task;
    if (!task?.ballot?.isOpen) return;
    this.wanted.vote = { round: task.ballot.round, move };
    this.act(task.activity, { actions: [this.wanted.vote] });
  }

  startAgain(): void {
    this.secret = newSecret();
    this.line.open();
  }

  /** A held key must not count as a flood. Each batch holds all that the earlier ones did. */
  private act(activity: string, batch: object): void {
    this.outgoing = { activity, batch };
    const flush = () => {
      this.isResting = Boolean(this.outgoing);
      if (!this.outgoing) return;
      const { actions = [] } = this.outgoing.batch as { actions?: unknown[] };
      this.line.send({ type: "act", ...this.outgoing });
      this.outgoing = undefined;
      setTimeout(flush, SEND_EVERY_MS * actions.length);
    };
    if (!this.isResting) flush();
  }

  private follow(task: Task | null | undefined): void {
    if (this.mounted?.activity !== task?.activity) {
      this.mounted?.widget.close();
      this.mounted = undefined;
      scrollTo(0, 0);
    }
    if (!task) return;
    const { activity, ballot } = task;
    this.desk.inert = Boolean(ballot);
    this.mounted ??= {
      activity,
      shown: "",
      widget: mount(this.bundle, this.desk, ({ client, actions }) => {
        if (!ballot) this.act(activity, { client, actions: actions.slice(0, MOST_ACTIONS) });
      }),
    };
    const shown = JSON.stringify(task.state);
    if (shown !== this.mounted.shown) this.mounted.widget.show(task.state);
    this.mounted.shown = shown;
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
          <span role="status">${isAway ? words.say("seat.reconnecting") : screen?.name}</span>
        </header>
        <main>${this.main()}</main>`,
      document.body,
    );
  }

  private main() {
    const { screen, words } = this;
    if (!screen) return nothing;
    if (screen.stage !== "seated") return outside(this, screen);
    if (!screen.task) return notice(words.say("seat.waiting"), words.say("seat.waiting_text"));
    const { ballot } = screen.task;
    return html`<div @click=${(event: MouseEvent) => this.tap(event)}>${this.desk}</div>
      ${ballot ? ballotOf(this, ballot) : nothing}`;
  }
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();
new StudentsPage((await import(new URL("widget.js", import.meta.url).href)).default);
