/** A table inside a worksheet. Its actions travel in the worksheet's queue. */
import type { PageOptions } from "../link/link";
import type { Batch } from "../link/queue";
import { StandIn } from "../page/model";
import { TableLink } from "../table/link";
import type { Snapshot } from "../table/protocol";

export class InnerTable {
  readonly link: TableLink;
  private readonly model: StandIn;
  private client = "";
  private forwarded = 0;
  private shown = "";

  constructor(state: Snapshot, page: PageOptions | null, forward: (batch: Batch) => void) {
    // The outer queue delivers each action once, so the table's own resends are left out.
    const send = ({ client, actions }: Batch) => {
      const fresh = actions.filter(({ seq }) => seq > this.forwarded);
      this.client = client;
      this.forwarded = fresh.at(-1)?.seq ?? this.forwarded;
      if (fresh.length) forward({ client, actions: fresh });
    };
    this.model = new StandIn(send, state, page);
    this.link = new TableLink(this.model);
  }

  /** `unanswered` are the batches that are still in the outer queue. */
  follow(state: Snapshot, unanswered: Batch[]): void {
    const done = (unanswered[0]?.actions[0]?.seq ?? this.forwarded + 1) - 1;
    const snapshot = { ...state, acknowledged: { [this.client]: done } };
    const text = JSON.stringify(snapshot);
    if (text === this.shown && this.link.kernel !== "gone") return;
    this.shown = text;
    this.model.show(snapshot);
  }
}
