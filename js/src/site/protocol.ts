// Made from `_views/site/protocol.py` by `python -m tools.typescript`. Do not edit.

import type { File } from "../gradebook/protocol";

/** Plain data that says what to open. Only Python looks inside. */
export type Task = Record<string, unknown>;

export interface Links {
  title: string;
  students: string;
  marking: string;
  /** A picture's address, or null if the link is too long for one. */
  qr: string | null;
  /** Whether the students' link leaves out answers that the other holds. */
  secret: boolean;
}

export interface Open {
  /** A string is the end of a link. */
  task: Task | string;
  language: string;
}

export interface Receive {
  batch: unknown;
}

export interface SetWork {
  form: Task;
  home: string;
}

export interface LinksIn {
  link: string;
  home: string;
}

export interface OpenBook {
  /** Null begins an empty one. */
  file: File | null;
}

export interface Choose {
  task: Task | string;
}

/** Each method's parameters, and its result. */
export interface Calls {
  open: [Open, string];
  receive: [Receive, null];
  set_work: [SetWork, Links];
  links_in: [LinksIn, Links];
  open_book: [OpenBook, null];
  choose: [Choose, null];
  save_book: [Record<string, unknown>, File];
}
