/** The recent games, kept in the browser after every move. */
import type { KeptGame, ResumeAction, Snapshot } from "../table/protocol";
import { hasFields, Shelf } from "./shelf";
import { noteResult, tallyOf } from "./tally";

export const GAMES_KEPT = 20;

/** Older entries lack `redo`, `handled` and `practice`. `time` is when the game last changed. */
export type StoredGame = Omit<KeptGame, "replaces" | "result" | "redo" | "handled"> &
  Partial<Pick<KeptGame, "redo" | "handled">> & { time: number; practice?: boolean };

export class Games {
  /** What the last snapshot said of each game. Only a change is written. */
  private told: Map<string, string> | undefined;
  private lastTime = 0;

  constructor(private readonly shelf = new Shelf()) {}

  get failing(): boolean {
    return this.shelf.failing;
  }

  tally(state: Snapshot) {
    return tallyOf(this.shelf, state.standard && state.status === "playing" ? state.deal : null);
  }

  /**
   * Says whether anything was written. The first snapshot is only noted: it may come from a saved
   * notebook, and must not bring back an old state or a game that was forgotten.
   */
  follow(kept: KeptGame[]): boolean {
    const before = this.told;
    this.told = new Map(kept.map((game) => [game.id, JSON.stringify(game)]));
    const changed = kept.filter(({ id }) => before && before.get(id) !== this.told?.get(id));
    for (const game of changed) this.store(game);
    return changed.length > 0;
  }

  /** Those that this table could open, the latest first. */
  recent({ kernel, attempt }: Snapshot): StoredGame[] {
    return this.all().filter(
      (game) => game.id !== attempt && (game.record || game.kernel === kernel),
    );
  }

  /** An untouched table offers the game that the player last had, unless that is over. */
  offer(state: Snapshot): StoredGame | undefined {
    const last = this.last(state);
    return last?.status === "playing" ? last : undefined;
  }

  /** Looking at a finished game does not make it the last, and nor does watching one played. */
  last(state: Snapshot): StoredGame | undefined {
    if (!state.untouched || state.assignment) return undefined;
    const own = this.recent(state)
      .filter((game) => handled(game) && size(game) === size(state))
      .filter((game) => game.by_hand || game.status === "playing");
    return own.sort((a, b) => handled(b) - handled(a))[0];
  }

  /** The records of the deals that the player first ended by hand alone, oldest first. */
  own(): string[] {
    return firstEndings(this.all()).flatMap(({ strategy, record }) => (!strategy && record) || []);
  }

  has(id: string): boolean {
    return !this.failing && isGame(this.shelf.readOne("game", id));
  }

  forget(): void {
    this.shelf.clear("game");
    this.shelf.clear("result");
  }

  private all(): StoredGame[] {
    return [...this.shelf.read("game", isGame).values()].sort((a, b) => b.time - a.time);
  }

  private store(kept: KeptGame): void {
    const { replaces, result: _, ...game } = kept;
    const { shelf } = this;
    const time = Math.max(Date.now(), this.lastTime + 1); // games that come together keep their order
    this.lastTime = time;
    const known = shelf.readOne("game", game.id);
    // Another table that shows this game may know when the player had it.
    const last = Math.max(game.handled, isGame(known) ? handled(known) : 0);
    const entry: StoredGame = {
      ...game,
      handled: last,
      time,
      practice: noteResult(shelf, kept, time),
    };
    const same = this.all().find((other) => isUnchanged(other, kept));
    if (same) entry.time = same.time;
    if (same && game.status !== "playing") {
      Object.assign(entry, { handled: handled(same), practice: same.practice });
    }
    const isOnlyDealt = !(game.moves || known || replaces);
    if (!isOnlyDealt) shelf.write("game", game.id, entry);
    if (replaces && !known && !shelf.failing) shelf.remove("game", replaces);
    if (!known) this.makeRoom(game.id);
  }

  /** Code's games go first, so that a loop cannot push out the player's, and then abandoned tries. */
  private makeRoom(latest: string): void {
    const all = this.all();
    const firsts = firstEndings(all);
    const isAbandoned = (game: StoredGame) =>
      !firsts.includes(game) &&
      all.some((other) => game.deal && other.deal === game.deal && handled(other) > handled(game));
    const worth = (game: StoredGame) => (handled(game) ? 2 - Number(isAbandoned(game)) : 0);
    const others = all.filter(({ id }) => id !== latest).sort((a, b) => worth(b) - worth(a));
    for (const { id } of others.slice(GAMES_KEPT)) this.shelf.remove("game", id);
  }
}

export function resuming(game: StoredGame, review: boolean): ResumeAction {
  const { id, record, redo = null, strategy, by_hand, practice = false } = game;
  return { type: "resume", id, record, redo, strategy, by_hand, review, practice };
}

/** Of games that come latest first, the one in which the player first ended each deal, oldest first. */
function firstEndings(games: StoredGame[]): StoredGame[] {
  const ended = games.filter((game) => game.by_hand && game.status !== "playing").reverse();
  const first = ({ deal, rules }: StoredGame) =>
    ended.find((other) => other.deal === deal && size(other) === size({ rules }));
  // The mark of practice is not enough, since older entries and games of other sizes lack it.
  return ended.filter((game) => game === first(game) && !game.practice);
}

/** Whether the game was only opened or looked through since it was stored, perhaps on another table. */
function isUnchanged(stored: StoredGame, game: KeptGame): boolean {
  if (stored.record !== game.record || stored.moves !== game.moves) return false;
  const isOneEnding = game.record && game.status !== "playing" && game.by_hand && stored.by_hand;
  return Boolean(isOneEnding) || stored.id === game.id || stored.id === game.replaces;
}

function size({ rules }: Pick<Snapshot, "rules">): string {
  return `${rules.piles} ${rules.ranks} ${rules.suits}`;
}

function handled(game: StoredGame): number {
  return game.handled ?? (game.by_hand ? game.time : 0);
}

function isGame(entry: unknown): entry is StoredGame {
  const fields = {
    id: "string",
    kernel: "string",
    deal: "string null",
    record: "string null",
    status: "string",
    score: "number",
    by_hand: "boolean",
    strategy: "string null",
    time: "number",
  };
  const rules = { piles: "number", ranks: "number", suits: "number" };
  return hasFields(entry, fields) && hasFields((entry as StoredGame).rules, rules);
}
