// Made from `_views/sheet/experiment_protocol.py` by `python -m tools.typescript`. Do not edit.

import type { Card, Message } from "../link/protocol";

/** The teacher's own text, a number, or our words. */
export type Name = string | number | Message;

export interface Exact {
  value: number;
  /** Such as "4/13". */
  fraction: string | null;
}

/** An outcome, or a bin of numbers. */
export interface Cell {
  count: number;
  exact: Exact | null;
  /** The single shuffle on show fell here. */
  is_latest: boolean;
}

export interface Statistics {
  /** The least value, the three quartiles and the greatest. */
  box: Array<number>;
  mean: number;
  deviation: number | null;
}

/** One student's counts, or a whole class's. */
export interface Picture {
  kind: "truth" | "number" | "category" | "pair";
  title: string;
  labels: Array<string>;
  shuffles: number;
  trials: number;
  is_conditional: boolean;
  rows: Array<Name>;
  /** Only a pair has them. */
  columns: Array<Name>;
  /** By row, and then by column. */
  cells: Array<Array<Cell>>;
  /** If numbers are grouped, each row is the low end of its bin. */
  bin_width: number | null;
  bar_width: number | null;
  statistics: Statistics | null;
  is_uncovered: boolean;
  exact_statistics: Statistics | null;
  exact_mean: Exact | null;
  /** Trials so far, then the mean or each followed row's frequency. */
  trail: Array<Array<number>>;
}

export interface Shuffle {
  /** Those that were looked at, with their places from 0. */
  cards: Array<[number, Card]>;
  /** Empty if the shuffle was not counted. */
  outcome: Array<Name>;
}

export interface Slider {
  name: string;
  values: Array<Name>;
  place: number;
}

export interface ExperimentState {
  picture: Picture;
  slider: Slider | null;
  latest: Shuffle | null;
  pending: number;
  can_uncover: boolean;
  /** It can be uncovered once the questions are done. */
  is_held_back?: boolean;
  can_clear: boolean;
  problem: Message | null;
}

/** The value is how many shuffles, the slider's place, 1 or 0 to uncover or cover, or 0. */
export interface ExperimentAction {
  do: "shuffle" | "slide" | "uncover" | "clear";
  value: number;
}
