import type { Numbered } from "./protocol";

export interface Batch {
  client: string;
  actions: Numbered[];
}

export interface Transport {
  /** Set the trait. Jupyter may merge updates, so each holds all that is pending. */
  sync(batch: Batch): void;
  /** Send a message, which gets through when trait updates have stalled. */
  resend(batch: Batch): void;
}

const FIRST_RESEND_MS = 500;
const SLOWEST_RESEND_MS = 2000;

/** Numbers the player's actions, and keeps sending them until Python acknowledges them. */
export class ActionQueue<Action extends object> {
  readonly client = Math.random().toString(36).slice(2);
  pending: Array<Action & Numbered> = [];
  /** Resends since Python last answered. */
  resends = 0;
  /** The latest action's number. */
  seq = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly transport: Transport) {}

  push(action: Action, epoch: number): void {
    this.pending.push({ ...action, seq: ++this.seq, epoch });
    if (this.timer === undefined) this.awaitAnswer();
    this.transport.sync(this.batch());
  }

  acknowledge(acknowledged: Record<string, number>): void {
    const left = this.pending.filter(({ seq }) => seq > (acknowledged[this.client] ?? 0));
    const progressed = left.length < this.pending.length;
    this.pending = left;
    if (progressed) this.stop();
    if (left.length && this.timer === undefined) this.awaitAnswer();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.resends = 0;
  }

  private awaitAnswer(): void {
    const wait = Math.min(FIRST_RESEND_MS * Math.max(1, this.resends), SLOWEST_RESEND_MS);
    this.timer = setTimeout(() => {
      this.resends += 1;
      this.awaitAnswer();
      this.transport.resend(this.batch());
    }, wait);
  }

  private batch(): Batch {
    return { client: this.client, actions: [...this.pending] };
  }
}
