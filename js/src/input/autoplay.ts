import type { Context } from "../context";

/** The pause between steps at each speed. */
export const PAUSES_MS = [2400, 1400, 800, 350, 60];

/** Asks Python for one step at a time, and only once the last has been answered. */
export class Autoplay {
  playing = false;
  speed = 2;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly context: Context) {}

  toggle(): void {
    if (this.playing) this.stop();
    else this.playing = true;
    this.context.change({});
  }

  stop(): void {
    this.playing = false;
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** Called whenever the table is drawn. */
  review(): void {
    const { state, link } = this.context;
    if (!this.playing || link.pending) return;
    if (!state.plan || state.plan.failed || state.status !== "playing" || link.kernel === "gone") {
      this.stop();
    } else {
      this.timer ??= setTimeout(() => {
        this.timer = undefined;
        if (!link.pending) link.send({ type: "step" });
      }, PAUSES_MS[this.speed]);
    }
  }
}
