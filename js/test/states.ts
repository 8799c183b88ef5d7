import type { LegalMove, Snapshot } from "../src/table/protocol";

const place = (pile: number): LegalMove => ({
  move: `place ${pile}`,
  kind: "place",
  pile,
  card: "9C",
});

/** The 9♣ waits, and the 2♥ on pile 1 and the 2♠ on pile 2 both fit the one ace. */
export const midGame = {
  rules: { piles: 4, ranks: 13, suits: 4 },
  stock: 47,
  card: "9C",
  piles: [["13D"], ["2H"], ["2S"], []],
  foundations: [["1C"], [], [], []],
  moves: [
    { move: "build 1", kind: "build", pile: 1, card: "2H", foundation: 0 },
    { move: "build 2", kind: "build", pile: 2, card: "2S", foundation: 0 },
    ...[0, 1, 2, 3].map(place),
  ],
  settings: { panel: null, undo: true },
} as Snapshot;
