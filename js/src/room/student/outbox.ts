/**
 * The actions that the room has not yet acknowledged, kept in the browser so that a reload loses
 * none. docs/records.md specifies where. Sending one twice does no harm, so any tab may send any.
 */
import { hasFields, Shelf } from "../../keeping/shelf";
import type { Receipt } from "../../link/protocol";
import type { Batch } from "../../link/queue";

interface Unsent extends Batch {
  seat: string;
  activity: string;
  time: number;
}

export class Outbox {
  private readonly shelf = new Shelf();

  /** `seat` tells this student's entries from those of other rooms and students. */
  constructor(private readonly seat: string) {}

  /** The oldest first. */
  get all(): Unsent[] {
    const stored = [...this.shelf.read("unsent", isUnsent).values()];
    return stored.filter(({ seat }) => seat === this.seat).sort((a, b) => a.time - b.time);
  }

  keep(activity: string, batch: Batch): void {
    this.write({ ...batch, seat: this.seat, activity, time: Date.now() });
  }

  acknowledge(activity: string, { acknowledged }: Receipt): void {
    for (const entry of this.all.filter((each) => each.activity === activity)) {
      const actions = entry.actions.filter(({ seq }) => seq > (acknowledged[entry.client] ?? 0));
      if (actions.length < entry.actions.length) this.write({ ...entry, actions });
    }
  }

  private write(entry: Unsent): void {
    if (entry.actions.length) this.shelf.write("unsent", entry.client, entry);
    else this.shelf.remove("unsent", entry.client);
  }
}

function isUnsent(entry: unknown): entry is Unsent {
  const fields = { seat: "string", activity: "string", client: "string", time: "number" };
  if (!hasFields(entry, fields)) return false;
  const { actions } = entry as Unsent;
  const numbered = { seq: "number", epoch: "number", type: "string" };
  return (
    Array.isArray(actions) &&
    actions.length > 0 &&
    actions.every((each) => hasFields(each, numbered))
  );
}
