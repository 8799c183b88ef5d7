// Made from `_views/sheet/protocol.py` by `python -m tools.typescript`. Do not edit.

import type { Message, Receipt, StudentAction, StudentWork } from "../link/protocol";

import type { Snapshot as TableSnapshot } from "../table/protocol";

import type { ExperimentAction, ExperimentState } from "./experiment_protocol";

/** Made in Python from Markdown, with raw HTML off. */
export type Html = string;

export type Mark = "right" | "rough" | "wrong" | "noted" | "unread";

export interface TextBlock {
  kind: "text";
  html: Html;
}

export interface FigureBlock {
  kind: "figure";
  svg: string;
}

/** An experiment that this copy of the worksheet has no code for. */
export interface AbsentBlock {
  kind: "absent";
  title: string;
}

export interface BoardGrid {
  orders: Array<string>;
  /** For each pile, whether each order was won. */
  columns: Array<Array<boolean | null>>;
  /** A column has one once it is full. */
  chances: Array<string | null>;
}

export interface PlayedCell {
  /** Cells are numbered down each column in turn. */
  cell: number;
  /** It is the `part` of this table's actions. */
  key: string;
  table: TableSnapshot;
  task: Message;
  /** Null until the game is over. */
  says: Message | null;
  mayRetry: boolean;
  isDone: boolean;
}

export interface OwnBoard {
  /** A shared board is on the projector. */
  grid: BoardGrid | null;
  played: PlayedCell | null;
}

/** It holds a nudge, the right answer and the solution only once they are earned. */
export interface QuestionBlock {
  kind: "question";
  number: number;
  html: Html;
  /** An SVG. */
  position: string | null;
  /** With none, the answer is typed. */
  choices: Array<string | Message>;
  targets: Array<Array<number> | null>;
  board: OwnBoard | null;
  unit: string;
  /** How the answer must be written. */
  instruction: Message | null;
  wantsWords: boolean;
  /** If it takes a few sentences, how many characters they may have. */
  longest: number | null;
  isPrediction: boolean;
  /** Whether an answer gets its verdict at once. */
  isJudged: boolean;
  isAnswered: boolean;
  isOpen: boolean;
  /** A number is a button's place. */
  typed: string | number | null;
  tries: number;
  mark: Mark | null;
  says: Message | null;
  /** HTML, as are the choices that are not messages. */
  nudge: string | null;
  offersSolution: boolean;
  answer: string | null;
  solution: Html | null;
}

export interface ExperimentBlock {
  kind: "experiment";
  state: ExperimentState;
}

/** Each list has rule A and then rule B. */
export interface BenchRun {
  deals: number;
  wins: Array<number>;
  intervals: Array<[number, number]>;
  /** The deals that this rule alone won. */
  only: Array<number>;
  better: number | null;
}

export interface Watched {
  side: number;
  svg: string;
  says: Array<Message>;
  isOver: boolean;
}

export interface BenchBlock {
  kind: "bench";
  switches: number;
  /** The switches that are on, counted from 1. */
  rules: Array<Array<number>>;
  sizes: Array<number>;
  runs: Array<BenchRun | null>;
  isBusy: boolean;
  watched: Watched | null;
}

export interface TableBlock {
  kind: "table";
  state: TableSnapshot;
}

export type Block = TextBlock | FigureBlock | AbsentBlock | QuestionBlock | ExperimentBlock | BenchBlock | TableBlock;

export interface Snapshot extends Receipt, StudentWork {
  kind: "sheet";
  /** An earlier release kept its work under this id. */
  formerId: string;
  /** A lone part has none. */
  title: string | null;
  language: string | null;
  /** If so, the browser keeps the work, and the student hands it in. */
  asksName: boolean;
  /** Empty until there is a name, if one is asked for. */
  blocks: Array<Block>;
  /** Each block's id, which is empty for a text or a figure. */
  parts: Array<string>;
  /** The ids that parts have now, by those that they had. */
  moved: Record<string, string>;
}

export interface AnswerAction {
  type: "answer";
  part: string;
  given: string | number;
  /** In Russian a comma can only be a decimal one. */
  language: string;
}

export interface SolutionAction {
  type: "solution";
  part: string;
}

export interface ShuffleAction {
  type: "experiment";
  part: string;
  action: ExperimentAction;
}

export interface BenchVerb {
  do: "switch" | "run" | "watch" | "step";
  value: number;
}

export interface BenchAction {
  type: "experiment";
  part: string;
  action: BenchVerb;
}

export interface CellAction {
  type: "cell";
  part: string;
  /** With null, Python picks one. */
  cell: number | null;
}

export interface TableAction {
  type: "table";
  part: string;
  batch: unknown;
}

export type Action = AnswerAction | SolutionAction | ShuffleAction | BenchAction | CellAction | TableAction | StudentAction;
