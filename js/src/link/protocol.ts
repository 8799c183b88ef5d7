/** What crosses between the browser and Python. `_widget/snapshot.py` writes this shape. */

/** The rank's number, then the suit's letter: "12H". */
export type Card = string;

export type Param = string | number | Message | Param[];

/** Something to say, as a catalogue key, so that each table words it in its own language. */
export interface Message {
  key: string;
  params: Record<string, Param>;
}

export interface LegalMove {
  move: string;
  kind: "draw" | "place" | "build";
  pile: number | null;
  card?: Card;
  /** Where a build goes. */
  foundation?: number;
  /** What a placement would bury, as cards and in words. */
  buries?: Card[];
  note?: Message;
}

export type Panel = "help";

export interface Settings {
  auto_draw: boolean;
  auto_build: boolean;
  undo: boolean;
  language: string | null;
  panel: Panel | null;
}

export interface Snapshot {
  epoch: number;
  /** The last action that Python has taken from each client. */
  acknowledged: Record<string, number>;
  refusal: { client: string; seq: number; says: Message } | null;
  rules: { piles: number; ranks: number; suits: number };
  deal: string | null;
  record: string | null;
  status: "playing" | "won" | "lost";
  score: number;
  stock: number;
  card: Card | null;
  piles: Card[][];
  foundations: Card[][];
  /** For each foundation, the face-up cards of the rank that it needs. */
  wanted: Card[][];
  buried: Card[];
  moves: LegalMove[];
  /** Moves played, and moves known: the rest can be redone. */
  at: number;
  length: number;
  last: { says: Message; python: string } | null;
  hasPrevious: boolean;
  settings: Settings;
}

export type Action =
  | { type: "move"; move: string; card?: Card }
  | { type: "tap"; pile: number }
  | { type: "new_deal"; deal?: string }
  | { type: "open_record"; text: string }
  | { type: "set"; name: keyof Settings; value: Settings[keyof Settings] }
  | { type: "transfer" | "undo" | "redo" | "restart" | "previous_game" | "record" };

export type NumberedAction = Action & { seq: number; epoch: number };

export interface Batch {
  client: string;
  actions: NumberedAction[];
}
