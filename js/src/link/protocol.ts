// Made from `_views/protocol.py` by `python -m tools.typescript`. Do not edit.

/** The rank's number, then the suit's letter: "12H". */
export type Card = string;

export type Param = string | number | Message | Array<Param>;

/** Something to say, as a catalogue key, so that each view words it in its own language. */
export interface Message {
  key: string;
  params: Record<string, Param>;
}

export interface Rules {
  piles: number;
  ranks: number;
  suits: number;
}

export interface Refusal {
  client: string;
  seq: number;
  says: Message;
}

/** What Python has made of the actions so far. */
export interface Receipt {
  /** Counts the changes that outdate an action. */
  epoch: number;
  /** The last action that was taken from each client. */
  acknowledged: Record<string, number>;
  refusal: Refusal | null;
}

/** What the browser's queue adds to each action. */
export interface Numbered {
  seq: number;
  /** That of the snapshot which the player saw. */
  epoch: number;
  /** The fields to try instead, if the move is illegal. */
  otherwise?: unknown;
}

/** A student's work as one connection had it at one moment. The browser never looks inside. */
export interface Copy {
  writer: string;
  revision: number;
  work: unknown;
}

/** What the browser is to store. docs/records.md specifies the stored form. */
export interface Keeping {
  /** It is the same for every spelling of the name. */
  student: string;
  copy: Copy;
  /** By writer, the latest revision that this copy takes in. */
  absorbed: Record<string, number>;
}

/** A worksheet or an assignment, which a student signs and hands in. */
export interface StudentWork {
  id: string;
  name: string | null;
  keeping: Keeping | null;
  line: string | null;
}

/** The copies are all that the browser has of this work. Python picks the student's own. */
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
  /** The names under which the browser has copies of this work. */
  taken: Array<string>;
}

export interface LeaveAction {
  type: "leave";
}

export type StudentAction = SignAction | MergeAction | CorrectAction | LeaveAction;
