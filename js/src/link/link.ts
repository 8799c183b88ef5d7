import type { AnyModel } from "@anywidget/types";
import { noteChoice, recalled } from "../keeping/choices";
import { Games } from "../keeping/games";
import { Shelf, WRITTEN } from "../keeping/shelf";
import { Work } from "../keeping/work";
import { predict } from "./predict";
import type { Action, Message, Reply, Snapshot } from "./protocol";
import { ActionQueue, type Batch } from "./queue";

export type Model = AnyModel<{ _state: Snapshot; _actions: Batch }>;

const RESENDS_UNTIL_BUSY = 2;
const LEAVE_THE_GAME_ALONE = [
  "step",
  "watch",
  "set",
  "recall",
  "hint",
  "peek",
  "reveal",
  "record",
  "forget",
];

/** One table's connection to Python, shared by all its views on this page. */
export class Link {
  private readonly shelf = new Shelf();
  readonly games = new Games(this.shelf);
  readonly work = new Work(this.shelf);
  /** Counts the player's own changes to the game, each of which pauses a strategy. */
  interventions = 0;
  private model: Model | undefined;
  private alive = true;
  private hasRecalled = false;
  /** With no kernel, the drawer and the language still work. */
  private readonly localSettings: Action[] = [];
  private onRecord: ((record: string) => void) | undefined;
  private readonly views = new Set<() => void>();
  private readonly queue = new ActionQueue({
    sync: (batch) => {
      this.model?.set("_actions", batch);
      this.model?.save_changes();
    },
    resend: (batch) => {
      try {
        this.model?.send(batch);
        this.changed();
      } catch {
        this.lose(); // only a dead kernel makes `send` throw
      }
    },
  });

  /** Returns the function that disconnects. */
  connect(model: Model): () => void {
    this.model = model;
    this.games.follow(this.confirmed?.kept ?? []);
    this.work.follow(this.confirmed?.assignment ?? null);
    model.on("change:_state", () => {
      this.alive = true;
      if (this.games.follow(this.confirmed?.kept ?? [])) dispatchEvent(new Event(WRITTEN));
      this.work.follow(this.confirmed?.assignment ?? null);
      this.queue.acknowledge(model.get("_state").acknowledged);
      this.recall();
      this.changed();
    });
    model.on("msg:custom", ({ client, record }: Reply) => {
      if (client === this.queue.client) this.onRecord?.(record);
    });
    model.on("comm_live_update", () => this.lose());
    this.recall();
    return () => this.queue.stop();
  }

  /** Returns the function that unsubscribes. */
  subscribe(view: () => void): () => void {
    this.views.add(view);
    return () => this.views.delete(view);
  }

  /** What Python last said; missing for a moment while a new table is being made. */
  get confirmed(): Snapshot | undefined {
    const state = this.model?.get("_state");
    return state?.rules ? state : undefined;
  }

  get predicted(): Snapshot | undefined {
    return (
      this.confirmed &&
      predict(this.confirmed, this.alive ? this.queue.pending : this.localSettings)
    );
  }

  get pending(): number {
    return this.queue.pending.length;
  }

  /** By this a view can tell whether the player has done anything since it last looked. */
  get sent(): number {
    return this.queue.seq;
  }

  get kernel(): "ready" | "busy" | "gone" {
    if (!this.alive) return "gone";
    return this.queue.resends >= RESENDS_UNTIL_BUSY ? "busy" : "ready";
  }

  /** Why Python refused the latest action, if that came from this page. */
  get refusal(): { seq: number; says: Message } | undefined {
    const refusal = this.confirmed?.refusal;
    return refusal?.client === this.queue.client && !this.pending ? refusal : undefined;
  }

  send(action: Action): void {
    if (!this.confirmed) return;
    if (!LEAVE_THE_GAME_ALONE.includes(action.type)) this.interventions += 1;
    if (action.type === "set") noteChoice(this.shelf, action);
    if (this.alive) this.queue.push(action, this.confirmed.epoch);
    else if (action.type === "set") this.localSettings.push(action);
    this.changed();
  }

  /** A numbered deal's record is in the snapshot. Any other holds the deck, and must be asked for. */
  withRecord(use: (record: string) => void): void {
    const record = this.confirmed?.record;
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

  lose(): void {
    this.alive = false;
    this.queue.stop();
    this.changed();
  }

  private recall(): void {
    const settings = this.confirmed?.settings;
    if (this.hasRecalled || !settings?.unchosen) return;
    this.hasRecalled = true;
    for (const action of recalled(this.shelf, settings)) this.send(action);
  }

  private changed(): void {
    for (const view of this.views) view();
  }
}
