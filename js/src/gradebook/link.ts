import { Link } from "../link/link";
import type { Message } from "../link/protocol";
import { download } from "./files";
import type { Action, Mark, Snapshot, Target } from "./protocol";

/** It keeps what Python last told the teacher, which the next refresh would wipe. */
export class GradebookLink extends Link<Snapshot, Action> {
  told: { says: string; seq: number } | { refusal: Message; seq: number } | null = null;
  private heard = 0;

  /** What the teacher has done that Python has not yet answered. */
  get underWay(): Action[] {
    return this.unanswered.filter(({ type }) => type !== "refresh");
  }

  override send(action: Action): void {
    if (action.type !== "refresh") this.told = null;
    super.send(action);
  }

  /** So that a mark shows as soon as it is given. */
  markOnItsWay(question: string, [student, spelling]: Target): Mark | undefined {
    return this.unanswered.findLast(
      (each): each is Mark =>
        each.type === "mark" &&
        each.question === question &&
        each.targets.some((target) => target[0] === student && target[1] === spelling),
    );
  }

  protected override follow(): void {
    const { reply, refusal } = this.confirmed;
    const isNews = ({ client, seq }: { client: string; seq: number }) =>
      client === this.queue.client && seq > this.heard;
    const [answer, refused] = [reply && isNews(reply), refusal && isNews(refusal)];
    if (reply && answer) {
      if (reply.file) download(reply.file);
      if (reply.says && !(this.told && "refusal" in this.told)) this.told = reply;
    }
    if (refusal && refused) this.told = { refusal: refusal.says, seq: refusal.seq };
    this.heard = this.confirmed.acknowledged[this.queue.client] ?? 0;
  }
}
