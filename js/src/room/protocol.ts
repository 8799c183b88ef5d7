// Made from `_views/room/protocol.py` by `python -m tools.typescript`. Do not edit.

import type { Message, Numbered, Receipt } from "../link/protocol";

import type { Picture } from "../sheet/experiment_protocol";

import type { BoardGrid } from "../sheet/protocol";

import type { Chance, Status } from "../table/protocol";

export type Stage = "door" | "knocking" | "renaming" | "seated" | "removed" | "moved" | "closed" | "stopped";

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

/** A worksheet's text, or one of its figures. */
export interface Passage {
  html?: string;
  svg?: string;
}

/** All that a student's page shows. */
export interface Screen {
  stage: Stage;
  language: string | null;
  version?: string;
  /** At the door, the one that the student has come to change. */
  name?: string;
  task?: Task | null;
  /** In a lesson, what stands before the task. */
  story?: Array<Passage>;
  isPaused?: boolean;
  /** The teacher sees the same one. */
  number?: number;
  /** Null in a room with no roster. */
  matches?: Array<string> | null;
  says?: Message | null;
}

/** A ping only asks for news. To leave is to go back to the door, for another name. */
export interface PlainMessage {
  type: "ping" | "leave";
}

export interface FindMessage {
  type: "find";
  typed: string;
}

export interface JoinMessage {
  type: "join";
  name: string;
}

export interface CastVote {
  round: number;
  move: string;
}

export interface Actions {
  /** A vote has none. */
  client?: string;
  actions: Array<Numbered | CastVote>;
}

export interface ActMessage {
  type: "act";
  activity: string;
  batch: Actions;
}

export type PhoneMessage = PlainMessage | FindMessage | JoinMessage | ActMessage;

/** What a page adds to each message that it posts. The answer is a `Screen`. */
export interface Sender {
  secret: string;
  /** The version of its screen. If there is no newer, the answer is empty. */
  seen?: string;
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
  /** HTML, as is the answer. Once the bars show, they are those bars' labels. */
  choices: Array<string>;
  step: "covered" | "spread" | "answer";
  answered: number;
  bars: Array<Bar>;
  /** The first vote on the same move, before its board. */
  earlier: Array<Bar>;
  board: BoardGrid | null;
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
  /** The questions whose keys the law would show. */
  closes: Array<number>;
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

export type ActivityView = Asked | Pooled | Board | Voted | Grid;

export interface Person {
  seat: string;
  name: string | null;
  online: boolean;
  removed: boolean;
}

/** A device that asks for a seat which is taken, or for a new name for its own. */
export interface Knock {
  number: number;
  name: string;
  newName: string | null;
  /** Whether the seat's own device is connected. */
  online: boolean;
}

/** A question to the teacher about an edit, with the words on its two buttons. */
export interface Offer {
  id: string;
  says: Message;
  same: Message;
  other: Message;
}

export interface Listed {
  key: string;
  title: string;
  isDropped: boolean;
}

export type NextStep = "start" | "go_on" | "spread" | "answer" | "law" | "count" | "play" | "part" | "own_pace";

/** A worksheet's note to the teacher. */
export interface Cue {
  html: string;
  minutes: number | null;
}

/** Those who have given one wrong answer to one question. */
export interface Trouble {
  question: number;
  typed: string;
  names: Array<string>;
  /** They have tried three times or more. */
  stuck: Array<string>;
}

export interface OnTheShelf {
  key: string;
  title: string;
}

/** What only the teacher sees. */
export interface Desk {
  projector: string | null;
  activity: string | null;
  /** Only this computer can open the students' link. */
  isLocal: boolean;
  /** The link is on Windows' own hotspot, which takes eight devices. */
  takesEight: boolean;
  otherHosts: Array<string>;
  stamp: number;
  next: NextStep | null;
  canGoBack: boolean;
  /** An experiment on the screens cannot run until its code is given again. */
  needsCell: boolean;
  cues: Array<Cue>;
  troubles: Array<Trouble>;
  people: Array<Person>;
  roster: Array<string>;
  absent: Array<string>;
  knocks: Array<Knock>;
  offers: Array<Offer>;
  activities: Array<Listed>;
  worksheets: Array<OnTheShelf>;
  /** A page to print, until the browser says that it has it. */
  printed: string | null;
}

export interface Quoted {
  /** as HTML */
  question: string;
  text: string;
}

/** What the projector shows. It holds no name unless the teacher has put the names on it. */
export interface Snapshot extends Receipt {
  kind: "room";
  language: string | null;
  title: string;
  url: string;
  /** Rows of "0" and "1". */
  qr: Array<string>;
  locked: boolean;
  isPaused: boolean;
  showsLink: boolean;
  showsNames: boolean;
  people: Array<Person>;
  story: Array<Passage>;
  shown: ActivityView | null;
  /** A lesson's step, and its number of steps. */
  progress: [number, number] | null;
  /** A written answer that the teacher has picked. */
  projected: Quoted | null;
  ended: Message | null;
  /** Null at the projector's address. */
  desk: Desk | null;
}

export interface SwitchAction {
  type: "names" | "lock" | "pause" | "link";
  on: boolean;
}

export interface PaceAction {
  type: "next" | "back" | "own_pace";
  stamp: number;
}

export interface SheetAction {
  type: "teach" | "give" | "print";
  sheet: string;
}

export interface AskAction {
  type: "ask";
  text: string;
  answer: string;
  choices: string;
}

export interface PlayAction {
  type: "play";
  count: number;
  difficulty: string;
  hints: boolean;
  undo: boolean;
}

export interface RosterAction {
  type: "roster";
  text: string;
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

export interface PlainAction {
  type: "printed" | "close";
}

export interface DecideAction {
  type: "decide";
  offer: string;
  same: boolean;
}

export interface ActivityAction {
  type: "resume" | "reset" | "drop" | "restore";
  activity: string;
}

/** It names where to go, so that a double click goes no further than a single one. */
export interface StepAction {
  type: "step";
  to: string | number;
}

export type Action = SwitchAction | PaceAction | SheetAction | AskAction | PlayAction | RosterAction | SeatAction | RenameAction | KnockAction | PlainAction | DecideAction | ActivityAction | StepAction;
