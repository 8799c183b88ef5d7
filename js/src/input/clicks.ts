/** What a click or a drop means. */
import type { Card } from "../link/protocol";
import type { Action, Snapshot } from "../table/protocol";
import { buildAt, type Spot } from "../table/spots";
import type { Aimed } from "./aim";

/** `unsure`: Python has not answered the last action, so what is lit may be out of date. */
export function clickAction(state: Snapshot, spot: Spot, unsure: boolean): Aimed | undefined {
  if (spot.kind === "stock") return { type: "move", move: "draw" };
  if (spot.kind === "waiting") return { type: "move", move: "build" };
  const build = buildAt(state, spot);
  if (build) return { type: "move", move: build.move, card: build.card };
  if (spot.kind === "foundation") return undefined;
  const place = { move: `place ${spot.index}` };
  return spot.kind === "top" && unsure
    ? { type: "move", move: `build ${spot.index}`, otherwise: place }
    : { type: "move", ...place };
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
