// Made from `_link/room/protocol.py` by `python -m tools.typescript`. Do not edit.

import type { Message, Receipt } from "../link/protocol";

import type { Picture } from "../sheet/experiment_protocol";

import type { Chance, Status } from "../table/protocol";

export type Stage = "door" | "knocking" | "seated" | "removed" | "moved" | "elsewhere" | "closed" | "stopped";

export interface Choice {
  move: string;
  label: Message;
}

export interface Ballot {
  round: number;
  choices: Array<Choice>;
  chosen: string | null;
  isOpen: boolean;
}

export interface Task {
  activity: string;
  /** A table's or a sheet's snapshot. */
  state: unknown;
  ballot?: Ballot;
}

/** All that a student's page shows. */
export interface Screen {
  stage: Stage;
  language: string | null;
  name?: string;
  task?: Task | null;
  /** The teacher sees the same one. */
  number?: number;
  /** Null in a room with no roster. */
  matches?: Array<string> | null;
  says?: Message | null;
}

export interface Bar {
  label: string | Message;
  count: number;
  isRight: boolean;
  names: Array<string>;
}

export interface Asked {
  kind: "ask";
  /** Made from the teacher's Markdown, with no raw HTML. */
  html: string;
  svg: string | null;
  varies: boolean;
  choices: Array<string>;
  step: "covered" | "spread" | "answer";
  answered: number;
  bars: Array<Bar>;
  hasAnswer: boolean;
  /** Null until it is shown. */
  answer: string | null;
  right: number;
  solution: string;
}

export interface Pooled {
  kind: "run";
  /** Null until the experiment's cell is run again. */
  picture: Picture | null;
  shufflers: number;
  /** The places of its slider. */
  settings: Array<string>;
  place: number;
  hasLaw: boolean;
}

export interface Player {
  name: string | null;
  online: boolean;
  games: Array<[Status, number]>;
  /** For each game, the cards that have left the stock. */
  turned: Array<number>;
}

export interface Board {
  kind: "play";
  cards: number;
  /** The furthest first. */
  players: Array<Player>;
}

export interface Outcome extends Choice {
  /** Null while the vote is open. */
  votes: number | null;
  mayPlay: boolean;
  chance: Chance | null;
  isBest: boolean;
}

export interface Voted {
  kind: "vote";
  table: unknown;
  round: number;
  isOpen: boolean;
  voted: number;
  choices: Array<Outcome>;
  champion: Message | null;
}

export interface Cell {
  state: "blank" | "begun" | "done" | "right" | "mended" | "wrong" | "stuck";
  /** Tries, shuffles or cards up. */
  figure: number;
}

export interface Column {
  kind: "question" | "experiment" | "table";
  /** Among those of its kind. */
  number: number;
  html: string;
}

export interface Row {
  name: string | null;
  online: boolean;
  cells: Array<Cell>;
}

export interface Grid {
  kind: "give";
  title: string;
  columns: Array<Column>;
  rows: Array<Row>;
}

export type Shown = Asked | Pooled | Board | Voted | Grid;

export interface Person {
  seat: string;
  name: string | null;
  online: boolean;
  removed: boolean;
}

/** A device that asks for a seat which is taken. */
export interface Knock {
  number: number;
  name: string | null;
  /** Whether the seat's own device is connected. */
  online: boolean;
}

/** A teacher's view. It holds no name until the teacher shows them. */
export interface Snapshot extends Receipt {
  kind: "room";
  language: string | null;
  title: string;
  url: string;
  /** Rows of "0" and "1". */
  qr: Array<string>;
  /** Only this computer can open the link. */
  isLocal: boolean;
  otherHosts: Array<string>;
  locked: boolean;
  showsNames: boolean;
  people: Array<Person>;
  absent: Array<string>;
  knocks: Array<Knock>;
  /** Null in the lobby. */
  shown: Shown | null;
  isCurrent: boolean;
  /** An experiment on the screens cannot run until its cell is run again. */
  needsCell: boolean;
  ended: Message | null;
}

export interface SwitchAction {
  type: "names" | "lock";
  on: boolean;
}

export interface SeatAction {
  type: "remove" | "bring_back";
  seat: string;
}

export interface RenameAction {
  type: "rename";
  seat: string;
  name: string;
}

export interface KnockAction {
  type: "admit" | "refuse";
  number: number;
}

export interface ResumeAction {
  type: "resume";
}

/** It names where to go, so that a double click goes no further than a single one. */
export interface StepAction {
  type: "step";
  to: string | number;
}

export type Action = SwitchAction | SeatAction | RenameAction | KnockAction | ResumeAction | StepAction;
