import type { Message, Receipt } from "./protocol";
import { ActionQueue, type Batch } from "./queue";

/** The part of anywidget's model that is used. `page/model.ts` stands in for it on a plain page. */
export interface Model {
  get(name: "_state" | "_page"): unknown;
  set(name: "_actions", batch: Batch): void;
  save_changes(): void;
  send(batch: Batch): void;
  on(event: string, listener: (message: never) => void): void;
}

export interface PageOptions {
  /** Go on with the game or the student's work that this browser last had, with no click. */
  resume?: boolean;
  /** The key under which a sheet keeps what is typed and not yet sent. */
  drafts?: string;
}

const RESENDS_UNTIL_BUSY = 2;

/** One widget's connection to Python, shared by all its views on this page. */
export class Link<State extends Receipt, Action extends object> {
  protected alive = true;
  private readonly views = new Set<() => void>();
  protected readonly queue = new ActionQueue<Action>({
    sync: (batch) => {
      this.model.set("_actions", batch);
      this.model.save_changes();
    },
    resend: (batch) => {
      try {
        this.model.send(batch);
        this.changed();
      } catch {
        this.lose(); // only a dead kernel makes `send` throw
      }
    },
  });

  /** The model holds a snapshot already. */
  constructor(protected readonly model: Model) {}

  connect(): void {
    this.model.on("change:_state", () => {
      this.alive = true;
      this.queue.acknowledge(this.confirmed.acknowledged);
      this.follow();
      this.changed();
    });
    this.model.on("comm_live_update", () => this.lose());
    this.follow();
  }

  disconnect(): void {
    this.queue.stop();
  }

  /** Returns the function that unsubscribes. */
  subscribe(view: () => void): () => void {
    this.views.add(view);
    return () => this.views.delete(view);
  }

  /** What Python last said. */
  get confirmed(): State {
    return this.model.get("_state") as State;
  }

  /** A plain page has no cells and no kernel to speak of. */
  get onPage(): boolean {
    return Boolean(this.model.get("_page"));
  }

  protected get options(): PageOptions {
    return this.model.get("_page") ?? {};
  }

  /** The actions that Python has not yet acknowledged. */
  get unanswered(): readonly Action[] {
    return this.queue.pending;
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
    const { refusal } = this.confirmed;
    return refusal?.client === this.queue.client && !this.pending ? refusal : undefined;
  }

  send(action: Action): void {
    if (this.alive) this.queue.push(action, this.confirmed.epoch);
    this.changed();
  }

  lose(): void {
    this.alive = false;
    this.queue.stop();
    this.changed();
  }

  /** Called with each snapshot, the first included, before the views draw it. */
  protected follow(): void {}

  protected changed(): void {
    for (const view of this.views) view();
  }
}
