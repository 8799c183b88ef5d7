// Made from `_views/gradebook/protocol.py` by `python -m tools.typescript`. Do not edit.

import type { Receipt } from "../link/protocol";

/** Its name, and its bytes in base64. */
export type File = [string, string];

/** A student's id, or else "" and a spelling's id. */
export type Target = [string, string];

export type Verdict = "doubtful" | "written" | "wrong" | "right" | "noted";

export interface Spelling {
  typed: string;
  /** Its own variant's key, if the question has several. */
  right: string | null;
  names: Array<string>;
}

/** Answers of one kind, which one decision serves. */
export interface Group {
  id: string;
  targets: Array<Target>;
  spellings: Array<Spelling>;
  /** The checker's. */
  verdict: Verdict;
  /** The checker's points. */
  checked: number | null;
  /** The teacher's. */
  given: number | null;
  comment: string;
}

export interface Cell {
  typed: string;
  points: number | null;
  /** The points that the teacher gave to this very student. */
  own: number | null;
  comment: string;
  waits: boolean;
}

export interface Summary {
  id: string;
  text: string;
  /** 0 for a prediction. */
  worth: number;
  waiting: number;
  /** Of the points that its marked answers could have had. */
  share: number | null;
}

export interface Question extends Summary {
  html: string;
  position: string | null;
  solution: string;
  right: string | null;
  /** Null unless the teacher has corrected it. */
  rightInCopy: string | null;
  choices: Array<string>;
  varies: boolean;
  isWritten: boolean;
  groups: Array<Group>;
  /** One for each student. */
  cells: Array<Cell | null>;
}

export interface Total {
  /** Null if nothing was handed in. */
  points: number | null;
  outOf: number;
  waiting: number;
}

export interface Piece {
  id: string;
  title: string;
  questions: Array<Summary>;
  /** One for each student. */
  totals: Array<Total>;
}

export interface Student {
  id: string;
  name: string;
  isListed: boolean;
}

/** A name that is not on the roster. */
export interface Unknown {
  id: string;
  name: string;
  /** The names that it may stand for. */
  near: Array<string>;
}

/** A question to the teacher about an edit, with the words on its two buttons. */
export interface Offer {
  id: string;
  says: string;
  same: string;
  other: string;
}

export interface Contents {
  students: Array<Student>;
  pieces: Array<Piece>;
  /** The piece whose questions are given in full. */
  opened: string | null;
  questions: Array<Question>;
  offers: Array<Offer>;
  unknown: Array<Unknown>;
  /** Each accepted spelling's id, itself, and whose it is. */
  joined: Array<[string, string, string]>;
  /** The id and the title of each piece that is left out. */
  dropped: Array<[string, string]>;
  /** What does not count, and what to check. */
  notes: Array<string>;
  projected: string | null;
}

/** What came of an action that has more to tell than the marks do. */
export interface Reply {
  client: string;
  seq: number;
  says: string;
  file: File | null;
}

export interface Snapshot extends Receipt {
  kind: "gradebook";
  title: string;
  language: string;
  /** Whether its room is open. */
  isLive: boolean;
  /** How many were made on this screen. */
  changes: number;
  /** Whether the last answer to an offer can be taken back. */
  canUndo: boolean;
  /** Null while the file cannot be read. */
  contents: Contents | null;
  trouble: string | null;
  reply: Reply | null;
}

export interface Bare {
  type: "refresh" | "undo";
}

export interface OnPiece {
  type: "open" | "drop" | "bring_back";
  piece: string;
}

export interface OnQuestion {
  piece: string;
  question: string;
}

export interface Mark extends OnQuestion {
  type: "mark";
  targets: Array<Target>;
  /** What was typed, if that is no number. It is refused. */
  points: number | string | null;
  comment: string;
}

export interface CorrectKey extends OnQuestion {
  type: "key";
  /** A number is a button's place. Null takes the correction back. */
  key: string | number | null;
}

export interface Project extends OnQuestion {
  type: "project";
  text: string | null;
}

export interface Decide {
  type: "decide";
  offer: string;
  same: boolean;
}

export interface Identify {
  type: "identify";
  student: string;
  /** A student's id. Its own puts it on the roster, and "" takes a spelling back. */
  whose: string;
}

export interface Add {
  type: "collect" | "roster";
  text: string;
  files: Array<File>;
}

export interface Download {
  type: "download";
  what: "workbook" | "csv" | "feedback" | "report";
}

export type Action = Bare | OnPiece | Mark | CorrectKey | Project | Decide | Identify | Add | Download;
