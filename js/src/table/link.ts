import { aimed } from "../input/aim";
import { noteChoice, recalled } from "../keeping/choices";
import { Games, resuming } from "../keeping/games";
import { Learning } from "../keeping/learning";
import { WRITTEN } from "../keeping/shelf";
import type { WorkState } from "../keeping/work";
import { WorkLink } from "../link/work-link";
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
  "merge",
];

/** A table's link also keeps its games, and shows a move before Python confirms it. */
export class TableLink extends WorkLink<Snapshot, Action> {
  readonly games = new Games(this.shelf);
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

  get workState(): WorkState | null {
    return this.confirmed.mode === "free" ? this.confirmed.assignment : null;
  }

  get predicted(): Snapshot {
    return predict(this.confirmed, this.alive ? this.queue.pending : this.localSettings);
  }

  override send(action: Action): void {
    if (!LEAVE_THE_GAME_ALONE.includes(action.type)) this.interventions += 1;
    if (action.type === "set") noteChoice(this.shelf, action);
    if (action.type === "set" && !this.alive) this.localSettings.push(action);
    super.send(aimed(action, this.predicted));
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
    super.follow();
    const { kept, mode, settings } = this.confirmed;
    if (this.games.follow(kept)) dispatchEvent(new Event(WRITTEN));
    this.learning.follow(this.confirmed.exercise);
    if (this.hasRecalled) return;
    this.hasRecalled = true;
    for (const action of recalled(this.shelf, settings)) this.send(action);
    const game = this.options.resume && mode === "free" && this.games.last(this.confirmed);
    if (game) this.send(resuming(game, false));
  }
}
