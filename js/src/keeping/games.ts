/** The recent games, kept in the browser after every move. */
import type { KeptGame, Snapshot } from "../link/protocol";
import { hasFields, Shelf } from "./shelf";
import { noteResult, tallyOf } from "./tally";

export const GAMES_KEPT = 20;

export type StoredGame = Omit<KeptGame, "replaces" | "result"> & { time: number };

export class Games {
  /** What the last snapshot said of each game. Only a change is written. */
  private told: Map<string, string> | undefined;
  private lastTime = 0;

  constructor(private readonly shelf = new Shelf()) {}

  get failing(): boolean {
    return this.shelf.failing;
  }

  get tally() {
    return tallyOf(this.shelf);
  }

  /**
   * Says whether anything was written. The first snapshot is only noted: it may come from a saved
   * notebook, and must not bring back an old state or a game that was forgotten.
   */
  follow(kept: KeptGame[]): boolean {
    const before = this.told;
    this.told = new Map(kept.map((game) => [game.id, JSON.stringify(game)]));
    const changed = kept.filter(({ id }) => before && before.get(id) !== this.told?.get(id));
    for (const game of changed) this.store(game, !before?.has(game.id));
    return changed.length > 0;
  }

  /** Those that this table could open, the latest first. */
  recent({ kernel, attempt }: Snapshot): StoredGame[] {
    return this.all().filter(
      (game) => game.id !== attempt && (game.record || game.kernel === kernel),
    );
  }

  /** The game that an untouched table offers to continue. */
  offer(state: Snapshot): StoredGame | undefined {
    if (!state.untouched || state.assignment) return undefined;
    const size = ({ rules }: Pick<Snapshot, "rules">) =>
      `${rules.piles} ${rules.ranks} ${rules.suits}`;
    return this.recent(state).find(
      (game) => game.status === "playing" && size(game) === size(state),
    );
  }

  has(id: string): boolean {
    return !this.failing && isGame(this.shelf.readOne("game", id));
  }

  forget(): void {
    this.shelf.clear();
  }

  private all(): StoredGame[] {
    return [...this.shelf.read("game", isGame).values()].sort((a, b) => b.time - a.time);
  }

  private store({ replaces, result, ...game }: KeptGame, isNew: boolean): void {
    const { shelf } = this;
    const time = Math.max(Date.now(), this.lastTime + 1); // games that come together keep their order
    this.lastTime = time;
    if (game.moves) shelf.write("game", game.id, { ...game, time });
    else shelf.remove("game", game.id);
    if (result && game.deal) noteResult(shelf, game.deal, result, time);
    if (replaces && isNew && !shelf.failing) shelf.remove("game", replaces);
    if (isNew) this.makeRoom(game.id);
  }

  /** Games that only code has played go first, so that a loop cannot push out the player's. */
  private makeRoom(latest: string): void {
    const others = this.all().filter(({ id }) => id !== latest);
    others.sort((a, b) => Number(b.by_hand) - Number(a.by_hand));
    for (const { id } of others.slice(GAMES_KEPT)) this.shelf.remove("game", id);
  }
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
