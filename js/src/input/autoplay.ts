import type { TableLink } from "../table/link";
import type { Snapshot } from "../table/protocol";

/** The pause between steps at each speed. */
export const PAUSES_MS = [2400, 1400, 800, 350, 60];

/** Asks Python for one step at a time, and only once the last has been answered. */
export class Autoplay {
  playing = false;
  speed = 2;
  /** A run to the next disagreement. It is kept after the run, to show what was found. */
  private search: { shownAt: number | null } | undefined;
  private seen: Snapshot | undefined;
  private interventions = 0;
  private starting = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly link: TableLink,
    private readonly redraw: () => void,
  ) {}

  toggle(): void {
    if (this.playing) this.stop();
    else this.start();
    this.redraw();
  }

  /** Plays at full speed, and stops before the next move that the champion finds costly. */
  toDisagreement(state: Snapshot): void {
    this.stop();
    this.start({ shownAt: this.disagreement(state) && state.at });
    this.redraw();
  }

  /** What the champion has against the marked move, for one who has asked. */
  disagreement(state: Snapshot) {
    const asked = this.search && !(this.playing && this.search.shownAt === state.at);
    return asked && !this.link.pending ? (state.plan?.disagreement ?? null) : null;
  }

  private start(search?: { shownAt: number | null }): void {
    this.playing = true;
    this.search = search;
  }

  watchChampion(): void {
    this.link.send({ type: "watch", on: true });
    this.start();
    this.starting = true;
  }

  stop(): void {
    this.playing = false;
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** Called whenever the table is drawn. */
  review(state: Snapshot): void {
    const { link, seen } = this;
    if (this.interventions !== link.interventions) this.stop();
    this.interventions = link.interventions;
    if (link.pending) return;
    // Going back, another deal or another strategy ends it: the next step would overwrite moves.
    const sameGame =
      seen?.deal === state.deal &&
      seen.at <= state.at &&
      seen.watching === state.watching &&
      // The strategy's own step may leave an old line, which counts as an undo too.
      (seen.undos === state.undos || seen.attempt !== state.attempt);
    const takenOver = seen && !sameGame && !this.starting;
    const unable =
      !state.plan || state.plan.failed || state.status !== "playing" || link.kernel === "gone";
    const refused = link.refusal && link.refusal.seq !== seen?.refusal?.seq;
    this.seen = state;
    if (!this.playing) return;
    if (takenOver || unable || refused || this.disagreement(state)) {
      this.stop();
    } else {
      const speed = this.search ? PAUSES_MS.length - 1 : this.speed;
      this.timer ??= setTimeout(() => {
        this.timer = undefined;
        if (!link.pending) link.send({ type: "step" });
      }, PAUSES_MS[speed]);
    }
    this.starting = false;
  }
}
