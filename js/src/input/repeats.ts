/** Tells the later clicks of a double- or triple-click from new gestures. */

const DOUBLE_CLICK_MS = 520; // systems allow 500 by default
const AFTER_BUTTON_MS = 1500; // time to notice that a button has gone from under the pointer
const SLIP_PX = 20;
const SLIP_ON_ONE_PILE_PX = 44; // a finger's width
const MOST_CLICKS = 3;

export interface Click {
  x: number;
  y: number;
  /** When the button went down, and when it came up. */
  pressed: number;
  released: number;
  /** The system's own count: 2 for the second half of a double-click, however slow. */
  detail: number;
  /** What was clicked: a spot's name, with a top card as part of its lane, or "button". */
  target: string;
}

export class Repeats {
  private last: Click | undefined;
  private clicks = 0;

  isRepeat(click: Click): boolean {
    const repeat = this.continues(click);
    this.clicks = repeat ? this.clicks + 1 : 1;
    this.last = repeat && this.last ? { ...click, target: this.last.target } : click;
    return repeat;
  }

  /** Something else was done, so the next click is a new gesture. */
  reset(): void {
    this.last = undefined;
  }

  private continues(click: Click): boolean {
    const { last } = this;
    if (!last) return false;
    const onOnePile = click.target === last.target && click.target !== "button";
    const distance = Math.hypot(click.x - last.x, click.y - last.y);
    if (distance > (onOnePile ? SLIP_ON_ONE_PILE_PX : SLIP_PX)) return false;
    const pause = click.pressed - last.released;
    if (last.target === "button" && click.target !== "button") return pause < AFTER_BUTTON_MS;
    // Someone who keeps on clicking one pile means it.
    return this.clicks < MOST_CLICKS && (pause < DOUBLE_CLICK_MS || click.detail === 2);
  }
}
