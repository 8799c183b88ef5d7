import { Shelf, WRITTEN } from "../keeping/shelf";
import { Link } from "../link/link";
import type { Batch } from "../link/queue";
import type { TableLink } from "../table/link";
import type { Snapshot as TableSnapshot } from "../table/protocol";
import { SheetStore } from "./keeping";
import type { Action, Snapshot } from "./protocol";
import { InnerTable } from "./tables";

/** A worksheet's link also keeps the work, and carries the links of its tables. */
export class SheetLink extends Link<Snapshot, Action> {
  private readonly shelf = new Shelf();
  readonly store = new SheetStore(this.shelf);
  private readonly tables = new Map<number, InnerTable>();
  private readonly closing = new AbortController();
  /** The copies last sent for merging. One that Python cannot read is not sent again and again. */
  private offered = "";

  override connect(): void {
    super.connect();
    const { signal } = this.closing;
    for (const name of ["storage", WRITTEN]) {
      addEventListener(name, () => this.followStore(), { signal });
    }
    const { asksName, name, id } = this.confirmed;
    const latest = this.options.resume && asksName && !name && this.store.latest(id);
    if (latest) this.sign(latest.name);
  }

  override disconnect(): void {
    super.disconnect();
    this.closing.abort();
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

  sign(name: string): void {
    const copies = this.store.of(this.confirmed.id, name)?.copies ?? [];
    this.send({ type: "sign", name, copies });
  }

  table(part: number): TableLink | undefined {
    return this.tables.get(part)?.link;
  }

  protected override follow(): void {
    const state = this.confirmed;
    if (this.store.follow(state)) dispatchEvent(new Event(WRITTEN));
    this.merge();
    for (const [part, block] of state.blocks.entries()) {
      if (block.kind === "table") this.followTable(part, block.state);
    }
  }

  private followStore(): void {
    this.merge();
    this.changed();
  }

  private merge(): void {
    const copies = this.store.unmerged(this.confirmed);
    const offer = JSON.stringify([this.confirmed.keeping?.copy.writer, copies]);
    if (!copies.length || offer === this.offered) return;
    this.offered = offer;
    this.send({ type: "merge", copies });
  }

  private followTable(part: number, state: TableSnapshot): void {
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
