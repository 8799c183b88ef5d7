// Made from `_link/sheet/protocol.py` by `python -m tools.typescript`. Do not edit.

import type { Message, Receipt } from "../link/protocol";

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

/** It holds a nudge, the right answer and the solution only once they are earned. */
export interface QuestionBlock {
  kind: "question";
  number: number;
  html: Html;
  /** An SVG. */
  position: string | null;
  /** With none, the answer is typed. */
  choices: Array<string | Message>;
  wantsWords: boolean;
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
  nudge: string | null;
  offersSolution: boolean;
  answer: string | null;
  solution: Html | null;
}

export interface ExperimentBlock {
  kind: "experiment";
  state: ExperimentState;
}

export interface TableBlock {
  kind: "table";
  state: TableSnapshot;
}

export type Block = TextBlock | FigureBlock | AbsentBlock | QuestionBlock | ExperimentBlock | TableBlock;

/** The work as one connection had it at one moment. The browser never looks inside. */
export interface Copy {
  writer: string;
  revision: number;
  work: unknown;
  /** The parts whose solutions were shown. */
  solved: Array<number>;
}

/** What the browser is to store. docs/records.md specifies the stored form. */
export interface Keeping {
  copy: Copy;
  /** By writer, the latest revision that this copy takes in. */
  absorbed: Record<string, number>;
  /** All the work under that name has moved to the present one. */
  formerName: string | null;
}

export interface Snapshot extends Receipt {
  kind: "sheet";
  id: string;
  /** A lone part has none. */
  title: string | null;
  language: string | null;
  /** If so, the browser keeps the work, and the student hands it in. */
  asksName: boolean;
  name: string | null;
  /** Empty until there is a name, if one is asked for. */
  blocks: Array<Block>;
  keeping: Keeping | null;
  line: string | null;
}

export interface AnswerAction {
  type: "answer";
  part: number;
  given: string | number;
  /** In Russian a comma can only be a decimal one. */
  language: string;
}

export interface SolutionAction {
  type: "solution";
  part: number;
}

export interface ShuffleAction {
  type: "experiment";
  part: number;
  action: ExperimentAction;
}

export interface TableAction {
  type: "table";
  part: number;
  batch: unknown;
}

/** The copies are those that the browser holds under that name. */
export interface SignAction {
  type: "sign";
  name: string;
  copies: Array<Copy>;
}

export interface MergeAction {
  type: "merge";
  copies: Array<Copy>;
}

export interface CorrectAction {
  type: "correct_name";
  name: string;
}

export interface LeaveAction {
  type: "leave";
}

export type Action = AnswerAction | SolutionAction | ShuffleAction | TableAction | SignAction | MergeAction | CorrectAction | LeaveAction;
