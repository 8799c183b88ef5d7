import { keyOf, type WorkState } from "../keeping/work";
import type { Batch } from "../link/queue";
import { WorkLink } from "../link/work-link";
import type { TableLink } from "../table/link";
import type { Snapshot as TableSnapshot } from "../table/protocol";
import { draftsUnder, partsOf } from "./drafts";
import { progress } from "./progress";
import type { Action, Snapshot } from "./protocol";
import { InnerTable } from "./tables";

/** A worksheet's link also keeps what is being typed, and carries the links of its tables. */
export class SheetLink extends WorkLink<Snapshot, Action> {
  private readonly tables = new Map<string, InnerTable>();

  get workState(): WorkState | null {
    const state = this.confirmed;
    return state.asksName ? { ...state, ...progress(state) } : null;
  }

  override disconnect(): void {
    super.disconnect();
    for (const { link } of this.tables.values()) link.disconnect();
  }

  override lose(): void {
    for (const { link } of this.tables.values()) link.lose();
    super.lose();
  }

  /** Unless Python has chosen, it is the one last chosen at a table, as its own tables' is. */
  get language(): string | null {
    const chosen = this.confirmed.language ?? this.shelf.readOne("setting", "language");
    return typeof chosen === "string" ? chosen : null;
  }

  /** By part, what the student has typed and not yet sent. */
  get drafts(): Record<string, string> {
    return this.draftsKey ? draftsUnder(this.shelf, this.draftsKey) : {};
  }

  set drafts(drafts: Record<string, string>) {
    if (this.draftsKey) this.shelf.write("draft", this.draftsKey, drafts);
  }

  table(part: string): TableLink | undefined {
    return this.tables.get(part)?.link;
  }

  protected override follow(): void {
    super.follow();
    const states = new Map<string, TableSnapshot>();
    for (const [part, block] of partsOf(this.confirmed)) {
      const played = block.kind === "question" && block.board?.played;
      if (played) states.set(played.key, played.table);
      if (block.kind === "table") states.set(part, block.state);
    }
    for (const [part, state] of states) this.followTable(part, state);
    for (const [part, { link }] of this.tables) {
      if (states.has(part)) continue;
      link.disconnect();
      this.tables.delete(part);
    }
  }

  protected override followStorage(): void {
    super.followStorage();
    this.changed();
  }

  /** A room keeps the work itself, and gives the key under which to keep drafts. */
  private get draftsKey(): string | undefined {
    const { id, keeping } = this.confirmed;
    return keeping ? keyOf(id, keeping) : this.options.drafts;
  }

  private followTable(part: string, state: TableSnapshot): void {
    let table = this.tables.get(part);
    if (!table) {
      const forward = (batch: Batch) => this.send({ type: "table", part, batch });
      table = new InnerTable(state, this.onPage ? {} : null, forward);
      this.tables.set(part, table);
      table.link.connect();
    }
    const unanswered = this.unanswered.flatMap((action) =>
      action.type === "table" && action.part === part ? (action.batch as Batch) : [],
    );
    table.follow(state, unanswered);
  }
}
