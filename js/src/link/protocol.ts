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

export type Panel = "odds" | "coach" | "history" | "help";

export interface Settings {
  auto_draw: boolean;
  auto_build: boolean;
  undo: boolean;
  hints: boolean;
  chance_bar: boolean;
  language: string | null;
  panel: Panel | null;
}

export interface Chance {
  value: number;
  exact: boolean;
}

export interface Mistake {
  at: number;
  card: Card | null;
  mark: "inaccuracy" | "mistake" | "blunder";
  before: number;
  loss: number;
  better: Message;
}

export interface Review {
  /** The chance of winning after so many moves. */
  points: [number, number][];
  luck: number;
  skill: number;
  marks: Mistake[];
  peek: Message;
  /** Whether the game on the table has left the line that was reviewed. */
  strayed: boolean;
}

export interface Coach {
  hint: { move: string | null; says: Message; piles: Chance[] } | null;
  chance: Chance | null;
  canFinish: boolean;
  canReview: boolean;
  peek: "thinking" | "winnable" | "unwinnable" | "undecided" | null;
  review: Review | "thinking" | null;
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
  /** What the table's strategy would do now. */
  plan: { name: string; move: string | null; says: Message | null; failed: boolean } | null;
  watching: boolean;
  /** Null on a table without hints. */
  coach: Coach | null;
  /** Null when hidden. `answer` is null while it is covered, and once the stock is empty. */
  odds: {
    unseen: number[];
    answer: { ranks: number[]; fitting: number; of: number } | null;
  } | null;
  tally: { played: number; won: number };
  settings: Settings;
}

export type Action =
  | { type: "move"; move: string; card?: Card }
  | { type: "tap"; pile: number }
  | { type: "seek" | "revisit"; at: number }
  | { type: "watch"; on: boolean }
  | { type: "reveal" | "hint" | "peek" | "finish" | "review" }
  | { type: "walk"; by: 1 | -1 }
  | { type: "new_deal"; deal?: string }
  | { type: "open_record"; text: string }
  | { type: "set"; name: keyof Settings; value: Settings[keyof Settings] }
  | { type: "transfer" | "step" | "undo" | "redo" | "restart" | "previous_game" | "record" };

export type NumberedAction = Action & { seq: number; epoch: number };

export interface Batch {
  client: string;
  actions: NumberedAction[];
}
