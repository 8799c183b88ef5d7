import type { Model, PageOptions } from "../link/link";
import type { Batch } from "../link/queue";

/** Stands in for anywidget's model, over anything that can carry a batch of actions to Python. */
export class StandIn implements Model {
  private readonly listeners: Array<[string, (message: never) => void]> = [];

  /** `send` may drop a batch while it is offline, since the queue sends it again. */
  constructor(
    readonly send: (batch: Batch) => void,
    private state?: unknown,
    private readonly page: PageOptions | null = {},
  ) {}

  get(name: "_state" | "_page"): unknown {
    return name === "_state" ? this.state : this.page;
  }

  set(_name: "_actions", batch: Batch): void {
    this.send(batch);
  }

  save_changes(): void {}

  on(event: string, listener: (message: never) => void): void {
    this.listeners.push([event, listener]);
  }

  show(snapshot: unknown): void {
    this.state = snapshot;
    this.emit("change:_state");
  }

  emit(event: string, message?: unknown): void {
    for (const [name, listener] of [...this.listeners]) {
      if (name === event) listener(message as never);
    }
  }
}
