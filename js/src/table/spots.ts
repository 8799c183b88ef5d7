/** The places that a player can point at, and the legal move that each stands for. */
import type { Card } from "../link/protocol";
import type { Chance, LegalMove, Snapshot } from "./protocol";

export interface Spot {
  kind: "stock" | "waiting" | "foundation" | "lane" | "top";
  index: number;
}

export function spotName({ kind, index }: Spot): string {
  return `${kind}-${index}`;
}

export function spotOf(target: EventTarget | null): Spot | null {
  const name = (target as Element | null)?.closest?.<HTMLElement>("[data-spot]")?.dataset.spot;
  const [kind, index] = name?.split("-") ?? [];
  return kind ? { kind: kind as Spot["kind"], index: Number(index) } : null;
}

export function cardOn(state: Snapshot, { kind, index }: Spot): Card | undefined {
  if (kind === "waiting") return state.card ?? undefined;
  return kind === "top" ? state.piles[index]?.at(-1) : undefined;
}

export function buildOf(state: Snapshot, card: Card | null | undefined): LegalMove | undefined {
  return state.moves.find((move) => move.kind === "build" && move.card === card);
}

/** The build that a click here makes: of this card, or to this foundation. */
export function buildAt(state: Snapshot, spot: Spot): LegalMove | undefined {
  if (spot.kind !== "foundation") return buildOf(state, cardOn(state, spot));
  return state.moves.find((move) => move.foundation === spot.index);
}

export function placementOn(state: Snapshot, pile: number): LegalMove | undefined {
  return state.moves.find((move) => move.kind === "place" && move.pile === pile);
}

/** A lit card goes up; anywhere else in a lane takes the waiting card. */
export function moveAt(state: Snapshot, spot: Spot): LegalMove | undefined {
  const inLane = spot.kind === "lane" || spot.kind === "top";
  return (
    buildOf(state, cardOn(state, spot)) ?? (inLane ? placementOn(state, spot.index) : undefined)
  );
}

/** The name of the spot to click for a move such as "place 2". */
export function spotOfMove(move: string | null | undefined): string | undefined {
  const [kind, pile] = move?.split(" ") ?? [];
  if (kind === "place") return `lane-${pile}`;
  if (kind === "build") return pile ? `top-${pile}` : "waiting-0";
  return kind && "stock-0";
}

/** The move that is marked on the table. */
export function advisedMove({ coach, exercise, plan }: Snapshot): string | null | undefined {
  return coach?.hint?.move ?? exercise?.move ?? plan?.move;
}

export function pileChances({ coach, exercise }: Snapshot): Chance[] {
  return coach?.hint?.piles ?? exercise?.piles ?? [];
}
