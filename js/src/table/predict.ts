import type { Action, LegalMove, Snapshot } from "./protocol";

/** A card on its way from the stock, whose face Python has yet to tell. */
export const UNKNOWN_CARD = "?";

/**
 * The table as it will probably be once the pending actions are done, so that a click shows at
 * once. It knows no rules: it only carries cards to where Python's legal moves said they go.
 */
export function predict(snapshot: Snapshot, pending: readonly Action[]): Snapshot {
  let state = snapshot;
  let following = true;
  for (const action of pending) {
    if (action.type === "merge") continue;
    if (action.type === "set" || action.type === "recall") {
      state = { ...state, settings: { ...state.settings, [action.name]: action.value } };
      continue;
    }
    if (action.type === "seek") state = { ...state, at: action.at }; // keeps the slider in hand
    const move = action.type === "move" && state.moves.find(({ move }) => move === action.move);
    if (move && following) state = carry(state, move);
    else following = false;
  }
  return state;
}

function carry(state: Snapshot, made: LegalMove): Snapshot {
  const { card } = made;
  const outdated = {
    moves: state.moves.filter((other) => !clash(made, other)),
    plan: state.plan && { ...state.plan, move: null, numbers: [] },
    coach: state.coach && { ...state.coach, hint: null, peek: null },
  };
  if (!card) return { ...state, ...outdated, card: UNKNOWN_CARD, stock: state.stock - 1 };
  const placedOn = made.kind === "place" ? made.pile : null;
  return {
    ...state,
    ...outdated,
    card: state.card === card ? null : state.card,
    piles: state.piles.map((cards, pile) =>
      pile === placedOn ? [...cards, card] : cards.filter((other) => other !== card),
    ),
    foundations: state.foundations.map((cards, index) =>
      index === made.foundation ? [...cards, card] : cards,
    ),
  };
}

/** Whether making one move uses the card, or the spot, that the other was counting on. */
function clash(made: LegalMove, other: LegalMove): boolean {
  return (
    made.card === other.card ||
    (made.foundation !== undefined && made.foundation === other.foundation) ||
    (made.kind === "place" && made.pile === other.pile)
  );
}
