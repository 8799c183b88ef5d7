/** Ties a move to the card that the screen showed, so that Python makes it with no other. */
import { UNKNOWN_CARD } from "../table/predict";
import type { Action, MoveAction, Snapshot } from "../table/protocol";

/** A move may name another, which Python makes if the first is illegal. */
export type Aimed = Action | (MoveAction & { otherwise: Omit<MoveAction, "type"> });

export function aimed(action: Aimed, shown: Snapshot): Aimed {
  if (action.type !== "move" || action.card || action.move === "draw") return action;
  const cardOf = (move: string) => {
    const [verb, pile] = move.split(" ");
    const card = verb === "build" && pile ? shown.piles[Number(pile)]?.at(-1) : shown.card;
    return card ?? UNKNOWN_CARD;
  };
  const first = { ...action, card: cardOf(action.move) };
  if (!("otherwise" in action)) return first;
  const { move } = action.otherwise;
  return { ...first, otherwise: { move, card: cardOf(move) } };
}
