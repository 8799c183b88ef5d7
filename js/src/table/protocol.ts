// Made from `_views/table/protocol.py` by `python -m tools.typescript`. Do not edit.

import type { Card, Message, Receipt, Rules, StudentAction, StudentWork } from "../link/protocol";

export type Mode = "free" | "set" | "secret";

export type Panel = "odds" | "coach" | "history" | "habits" | "help";

export type Status = "playing" | "won" | "lost";

export type Result = "playing" | "won" | "lost" | "shown";

export type Verdict = "winnable" | "unwinnable" | "undecided";

export interface LegalMove {
  move: string;
  pile: number | null;
  kind: "draw" | "place" | "build";
  card?: Card;
  /** Where a build goes. */
  foundation?: number;
  /** What a placement would bury. */
  buries?: Array<Card>;
  /** The same in words. */
  note?: Message;
  /** What the card would get there. */
  deadline?: number;
}

export interface Gesture {
  says: Message;
  python: string;
}

export interface Settings {
  auto_draw: boolean;
  auto_build: boolean;
  undo: boolean;
  hints: boolean;
  chance_bar: boolean;
  deadlines: boolean;
  language: string | null;
  panel: Panel | null;
  /** Those that the browser may set as the player last had them. */
  unchosen: Array<string>;
}

export interface Chance {
  value: number;
  exact: boolean;
  shown: string;
}

export interface Deadline {
  place: number;
  /** It must be the next of its rank to go up, or is already too late. */
  due: boolean;
}

export interface Option {
  label: Message;
  chance: Chance;
  reason: Message;
}

export interface Hint {
  move: string | null;
  says: Message;
  /** Those in the sentence whose meaning can be opened. */
  terms: Array<string>;
  piles: Array<Chance>;
  /** Best first, with those that come to the same thing as one. */
  options: Array<Option>;
}

export interface Mistake {
  at: number;
  /** That of the card being played. */
  number: number;
  mark: "inaccuracy" | "mistake" | "blunder";
  before: number;
  loss: number;
  /** The chance before and after, to be shown. */
  fall: string;
  move: Message;
  better: Message;
  reason: Message;
}

export interface Review {
  /** The chance of winning after so many moves. */
  points: Array<[number, number]>;
  summary: Array<Message>;
  /** Worst first. */
  marks: Array<Mistake>;
  /** The solver's verdict, until a new move outdates it. */
  peek: Message | null;
  /** What was reviewed, unless that is the whole game on the table. */
  scope: Message | null;
  /** Whether the game on the table has left the line that was reviewed. */
  strayed: boolean;
  /** Whether it has left the game that was first played. */
  retrying: boolean;
}

export interface Peek {
  verdict: Verdict | "thinking";
  /** The last winnable position. */
  backTo: number | "thinking" | "never" | "undecided" | null;
  /** How many cards had been turned there. */
  card?: number;
}

export interface Habit {
  kind: string;
  /** Of the chance of winning, lost in an average game. */
  points: number;
  count: number;
  hasPuzzles: boolean;
}

export interface StudiedGame {
  accuracy: number;
  won: boolean;
}

export interface Habits {
  /** Oldest first. */
  games: Array<StudiedGame>;
  /** Costliest first. */
  habits: Array<Habit>;
}

/** How far a player has got with puzzles. The browser keeps it, and gives it back. */
export interface Progress {
  seed: number;
  score: number;
}

export interface Exercise {
  kind: "puzzle" | "lesson" | "retry";
  title: Message;
  /** The task or the verdict. Null once the player has gone on. */
  says: Message | null;
  terms: Array<string>;
  /** Null unless a verdict is shown. */
  right: boolean | null;
  at: number;
  hasNext: boolean;
  /** The right one, after a wrong answer. */
  move?: string;
  piles?: Array<Chance>;
  theme?: string | null;
  progress?: Progress | null;
}

export interface Coach {
  hint: Hint | null;
  chance: Chance | null;
  /** The cards that lock each other at the end of a lost game. */
  knot: Message | null;
  canFinish: boolean;
  canReview: boolean;
  peek: Peek | null;
  review: Review | "thinking" | null;
  habits: Habits | "thinking" | null;
}

/** What the table's strategy would do now. */
export interface Plan {
  name: string;
  move: string | null;
  says: Message | null;
  /** A rating's for each pile, or null where the game would lock. */
  numbers: Array<string | null>;
  /** The champion's, to go beside them. */
  piles: Array<Chance>;
  /** The champion may be asked about its moves. */
  judged: boolean;
  /** What the champion would do, if that is clearly better. */
  disagreement: Message | null;
  failed: boolean;
  printed: string;
  /** Its function has been defined anew. */
  outdated: boolean;
}

export interface NextCard {
  ranks: Array<number>;
  fitting: number;
  of: number;
}

export interface Odds {
  unseen: Array<number>;
  /** Null while it is covered, and once the stock is empty. */
  answer: NextCard | null;
}

/** A game for the browser to store. docs/records.md specifies the stored form. */
export interface KeptGame {
  id: string;
  /** The stored game from which this one was resumed. */
  replaces: string | null;
  kernel: string;
  deal: string | null;
  /** Without it, only that kernel can bring the game back. */
  record: string | null;
  /** The record with the moves that can be redone, if there are any. */
  redo: string | null;
  rules: Rules;
  moves: number;
  status: Status;
  score: number;
  by_hand: boolean;
  strategy: string | null;
  /** When the player last acted on it here, in milliseconds, or 0. */
  handled: number;
  /** Its deal's, if that has one yet. */
  result: Result | null;
}

export interface SetDeal {
  /** On a secret table, its place in the list, from 1. */
  deal: string;
  status: Status;
  score: number;
}

export interface Assignment extends StudentWork {
  deals: Array<SetDeal>;
  /** The one on the table. */
  current: string | null;
  /** Whether the game on the table is a later try, which is not handed in. */
  practising: boolean;
  /** Whether each game is over, by a key that any assignment gives it. */
  ended: Record<string, boolean>;
}

/** All that the front end needs to draw, and never the stock's order. */
export interface Snapshot extends Receipt {
  kind: "table";
  mode: Mode;
  rules: Rules;
  /** Text, since JavaScript's numbers stop at 2^53. */
  deal: string | null;
  /** Only a numbered deal's, since any other holds the deck. */
  record: string | null;
  status: Status;
  score: number;
  stock: number;
  card: Card | null;
  piles: Array<Array<Card>>;
  foundations: Array<Array<Card>>;
  /** For each foundation, the face-up cards of the rank that it needs. */
  wanted: Array<Array<Card>>;
  buried: Array<Card>;
  /** Null unless they are shown. */
  deadlines: Record<Card, Deadline> | null;
  /** Whether the rules are. */
  standard: boolean;
  moves: Array<LegalMove>;
  /** The moves played. */
  at: number;
  /** The moves known: the rest can be redone. */
  length: number;
  last: Gesture | null;
  undos: number;
  /** The last one that played a card in this game. */
  strategy: string | null;
  /** This game's `id` among the kept ones. */
  attempt: string;
  kernel: string;
  /** This game, after the last few that were left. */
  kept: Array<KeptGame>;
  /** Its games are stored apart from the others. */
  assignment: Assignment | null;
  /** Whether the player has yet to play in the game on the table. */
  untouched: boolean;
  hasPrevious: boolean;
  plan: Plan | null;
  watching: boolean;
  /** Whether the winning line was shown, and the game has left it. */
  offTheLine: boolean;
  exercise: Exercise | null;
  /** Null on a table without hints. */
  coach: Coach | null;
  /** Null when hidden. */
  odds: Odds | null;
  settings: Settings;
}

export interface MoveAction {
  type: "move";
  move: string;
  card?: Card;
}

export interface SeekAction {
  type: "seek" | "revisit" | "try_again";
  at: number;
}

export interface WalkAction {
  type: "walk";
  by: 1 | -1;
}

export interface WatchAction {
  type: "watch";
  on: boolean;
}

export interface DealAction {
  type: "new_deal";
  deal?: string;
}

export interface GradedAction {
  type: "graded_deal";
  difficulty: "easy" | "medium" | "hard";
}

export interface OpenAction {
  type: "open_record";
  text: string;
}

export interface SetAction {
  type: "set" | "recall";
  name: string;
  value: string | boolean | null;
}

export interface PlayAction {
  type: "transfer" | "step" | "take_new_strategy" | "undo" | "redo";
}

export interface MenuAction {
  type: "restart" | "todays_deal" | "previous_game" | "forget" | "record";
}

export interface ResumeAction {
  type: "resume";
  id: string;
  record: string | null;
  strategy: string | null;
  by_hand: boolean;
  review: boolean;
  redo: string | null;
  /** Its deal has ended or been shown, so it counts for nothing. */
  practice?: boolean;
}

export interface GoToDealAction {
  type: "go_to_deal";
  deal: string;
}

export interface HelpAction {
  type: "reveal" | "hint" | "peek" | "show_line" | "finish" | "review" | "original";
}

export interface PuzzleAction {
  type: "puzzle";
  theme: string | null;
  progress: Progress | null;
}

export interface HabitsAction {
  type: "habits";
  records: Array<string>;
}

export interface ExerciseAction {
  type: "lesson" | "next_exercise" | "leave_exercise";
}

export type Action = MoveAction | SeekAction | WalkAction | WatchAction | DealAction | GradedAction | OpenAction | SetAction | PlayAction | MenuAction | ResumeAction | StudentAction | GoToDealAction | HelpAction | PuzzleAction | HabitsAction | ExerciseAction;

/** The answer to the action "record", sent to one client as a message. */
export interface Reply {
  client: string;
  record: string;
}
