// Made from `_link/protocol.py` by `python -m tools.typescript`. Do not edit.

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
}
