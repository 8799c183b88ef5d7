/** The gradebook on the Mark page. Its file is in Python's memory until the teacher saves it. */
import { download, read } from "../../gradebook/files";
import type { Snapshot } from "../../gradebook/protocol";
import type { Batch } from "../../link/queue";
import { type Mounted, mount } from "../../page/mount";
import { absolute, config } from "../config";
import { language, say } from "../language";
import type { Task } from "../protocol";
import { Refused } from "../python";
import type { Teacher } from "./state";

export class Book {
  readonly host = document.createElement("div");
  private screen: Mounted | undefined;
  private isBegun = false;
  private latest: Snapshot | undefined;
  /** How many changes there had been when it was last saved. */
  private saved = 0;
  private chosen = "";

  constructor(private readonly teacher: Teacher) {
    teacher.python.onMessage = (_kind, snapshot) => {
      this.latest = snapshot as Snapshot;
      this.screen?.show(snapshot);
      teacher.draw();
    };
    addEventListener("beforeunload", (event) => {
      if (this.isUnsaved) event.preventDefault();
    });
  }

  get isUnsaved(): boolean {
    return (this.latest?.changes ?? 0) > this.saved;
  }

  /** Begins an empty book at the first call. The next lines will be marked as this work. */
  follow(task: Task | string): void {
    const { python } = this.teacher;
    const fail = (error: unknown) => python.fail(String(error));
    if (!this.isBegun) this.show(null).catch(fail);
    const chosen = JSON.stringify([task, language()]);
    if (chosen !== this.chosen) python.call("choose", { task }).catch(fail);
    [this.isBegun, this.chosen] = [true, chosen];
  }

  async open(file: File): Promise<void> {
    if (this.isUnsaved && !confirm(say("pages.lose_marks"))) return;
    const sent = await read(file);
    if (!sent) throw new Refused(say("pages.unreadable", { name: file.name }));
    await this.show(sent);
    this.chosen = "";
  }

  async save(): Promise<void> {
    download(await this.teacher.python.call("save_book", {}));
    this.saved = this.latest?.changes ?? 0;
  }

  private async show(file: [string, string] | null): Promise<void> {
    const { python } = this.teacher;
    await python.call("open_book", { file });
    this.saved = 0;
    this.screen?.close();
    this.screen = undefined;
    // A worker loses nothing, and sending large files again would only fill the memory.
    let last = 0;
    const send = ({ client, actions }: Batch) => {
      const batch = { client, actions: actions.filter(({ seq }) => seq > last) };
      last = actions.at(-1)?.seq ?? last;
      if (batch.actions.length) {
        python.call("receive", { batch }).catch((error) => python.fail(String(error)));
      }
    };
    this.screen = mount((await import(absolute(config.files.teacher))).default, this.host, send);
    this.screen.show(this.latest);
  }
}
