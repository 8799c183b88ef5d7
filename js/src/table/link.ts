import { noteChoice, recalled } from "../keeping/choices";
import { Games, resuming } from "../keeping/games";
import { Learning } from "../keeping/learning";
import { Shelf, WRITTEN } from "../keeping/shelf";
import { signing, Work } from "../keeping/work";
import { Link } from "../link/link";
import { predict } from "./predict";
import type { Action, Reply, Snapshot } from "./protocol";

const LEAVE_THE_GAME_ALONE = [
  "step",
  "watch",
  "set",
  "recall",
  "peek",
  "reveal",
  "record",
  "forget",
];

/** A table's link also keeps its games, and shows a move before Python confirms it. */
export class TableLink extends Link<Snapshot, Action> {
  private readonly shelf = new Shelf();
  readonly games = new Games(this.shelf);
  readonly work = new Work(this.shelf);
  readonly learning = new Learning(this.shelf);
  /** Counts the player's own changes to the game, and hints. Each pauses a strategy. */
  interventions = 0;
  private hasRecalled = false;
  /** With no kernel, the drawer and the language still work. */
  private readonly localSettings: Action[] = [];
  private onRecord: ((record: string) => void) | undefined;

  override connect(): void {
    this.model.on("msg:custom", ({ client, record }: Reply) => {
      if (client === this.queue.client) this.onRecord?.(record);
    });
    super.connect();
  }

  get predicted(): Snapshot {
    return predict(this.confirmed, this.alive ? this.queue.pending : this.localSettings);
  }

  override send(action: Action): void {
    if (!LEAVE_THE_GAME_ALONE.includes(action.type)) this.interventions += 1;
    if (action.type === "set") noteChoice(this.shelf, action);
    if (action.type === "set" && !this.alive) this.localSettings.push(action);
    super.send(action);
  }

  /** A numbered deal's record is in the snapshot. Any other holds the deck, and must be asked for. */
  withRecord(use: (record: string) => void): void {
    const record = this.confirmed.record;
    if (record && !(this.alive && this.pending)) {
      use(record);
    } else {
      this.onRecord = use;
      this.send({ type: "record" });
    }
  }

  forget(): void {
    this.games.forget();
    this.send({ type: "forget" });
    dispatchEvent(new Event(WRITTEN));
  }

  protected override follow(): void {
    const { kept, assignment, mode, settings } = this.confirmed;
    if (this.games.follow(kept)) dispatchEvent(new Event(WRITTEN));
    if (mode === "free") this.work.follow(assignment);
    this.learning.follow(this.confirmed.exercise);
    if (this.hasRecalled) return;
    this.hasRecalled = true;
    for (const action of recalled(this.shelf, settings)) this.send(action);
    if (this.options.resume && mode === "free") this.resume();
  }

  private resume(): void {
    const { assignment } = this.confirmed;
    const work = assignment && !assignment.name && this.work.latest(assignment);
    const game = this.games.last(this.confirmed);
    if (work) this.send(signing(work.name, work));
    else if (game) this.send(resuming(game, false));
  }
}
