import { Shelf, WRITTEN } from "../keeping/shelf";
import { type WorkState, WorkStore } from "../keeping/work";
import { Link } from "./link";
import type { Receipt, StudentAction } from "./protocol";

/** A link that keeps a student's work in the browser, if its widget has been set as work. */
export abstract class WorkLink<State extends Receipt, Action extends object> extends Link<
  State,
  Action | StudentAction
> {
  protected readonly shelf = new Shelf();
  readonly work = new WorkStore(this.shelf);
  private readonly closing = new AbortController();
  /** The copies last sent for merging. One that Python cannot read is not sent again and again. */
  private offered = "";

  abstract get workState(): WorkState | null;

  override connect(): void {
    super.connect();
    const { signal } = this.closing;
    for (const name of ["storage", WRITTEN]) {
      addEventListener(name, () => this.followStorage(), { signal });
    }
    const { workState } = this;
    const latest =
      this.options.resume && workState && !workState.name && this.work.latest(workState);
    if (latest) this.sign(latest.name);
  }

  override disconnect(): void {
    super.disconnect();
    this.closing.abort();
  }

  sign(name: string): void {
    this.send({ type: "sign", name, copies: this.stored.flatMap(({ copies }) => copies) });
  }

  correctName(name: string): void {
    this.send({ type: "correct_name", name, taken: this.stored.map((each) => each.name) });
  }

  protected override follow(): void {
    const { workState } = this;
    if (workState && this.work.follow(workState)) dispatchEvent(new Event(WRITTEN));
    this.merge();
  }

  protected followStorage(): void {
    this.merge();
  }

  private get stored() {
    return this.workState ? this.work.all(this.workState) : [];
  }

  private merge(): void {
    const { workState } = this;
    const copies = workState ? this.work.unmerged(workState) : [];
    const offer = JSON.stringify([workState?.keeping?.copy.writer, copies]);
    if (!copies.length || offer === this.offered) return;
    this.offered = offer;
    this.send({ type: "merge", copies });
  }
}

/** The public part of any such link, whatever else its widget sends. */
export type AnyWorkLink = Omit<WorkLink<Receipt, StudentAction>, "unanswered">;
