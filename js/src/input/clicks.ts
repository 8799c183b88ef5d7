/** What a click or a drop means. */
import type { Action, Card, Snapshot } from "../link/protocol";
import { buildAt, type Spot } from "../table/spots";

const SAME_GESTURE_MS = 250;
const SAME_SPOT_PX = 12;

export interface Click {
  x: number;
  y: number;
  timeStamp: number;
  /** The system's own count: 2 for the second half of a double-click, however slow. */
  detail: number;
}

/** Tells the later clicks of a double- or triple-click from new gestures. */
export class Repeats {
  private last: (Click & { sentUp: boolean }) | undefined;

  /** `sendsUp`: whether this click is on a card that can go up. */
  isRepeat(click: Click, sendsUp: boolean): boolean {
    const { last } = this;
    const near = last && Math.hypot(click.x - last.x, click.y - last.y) <= SAME_SPOT_PX;
    const quick = last && click.timeStamp - last.timeStamp < SAME_GESTURE_MS;
    // A slow double or triple click on a card that went up must not bury the card beneath it.
    const wouldBury = last?.sentUp && !sendsUp && (click.detail === 2 || click.detail === 3);
    const repeat = Boolean(near && (quick || wouldBury));
    const { x, y, timeStamp, detail } = click;
    this.last = { x, y, timeStamp, detail, sentUp: repeat ? Boolean(last?.sentUp) : sendsUp };
    return repeat;
  }
}

/** `unsure`: Python has not answered the last action, so what is lit may be out of date. */
export function clickAction(state: Snapshot, spot: Spot, unsure: boolean): Action | undefined {
  if (spot.kind === "stock") return { type: "move", move: "draw" };
  if (spot.kind === "waiting") return { type: "move", move: "build" };
  const build = buildAt(state, spot);
  if (build) return { type: "move", move: build.move, card: build.card };
  if (spot.kind === "foundation") return undefined;
  if (spot.kind === "top" && unsure) return { type: "tap", pile: spot.index };
  return { type: "move", move: `place ${spot.index}` };
}

/** An illegal drop is sent too: Python says why it is refused. */
export function dropAction(card: Card, from: Spot, to: Spot): Action | undefined {
  const waiting = from.kind === "waiting";
  if (to.kind === "foundation") {
    return { type: "move", move: waiting ? "build" : `build ${from.index}`, card };
  }
  if (waiting) return { type: "move", move: `place ${to.index}`, card };
  return to.index === from.index ? undefined : { type: "transfer" };
}
