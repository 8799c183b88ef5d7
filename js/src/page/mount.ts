/** Shows a widget on a plain page. The page loads the bundle itself, so this holds none of it. */
import type bundle from "../index";
import type { PageOptions } from "../link/link";
import type { Batch } from "../link/queue";
import { StandIn } from "./model";

export type Bundle = typeof bundle;

export interface Mounted {
  /** Draw a snapshot. The first one decides the kind, so another connection needs another mount. */
  show(snapshot: unknown): void;
  /** Pass on what a table gave to its `reply`. */
  reply(message: unknown): void;
  /** Say that Python has gone. The next snapshot takes that back. */
  lose(): void;
  close(): void;
}

export function mount(
  widget: Bundle,
  el: HTMLElement,
  send: (batch: Batch) => void,
  options: PageOptions = {},
): Mounted {
  const model = new StandIn(send, undefined, options);
  const { initialize, render } = widget();
  const closers = [initialize({ model }), render({ el })];
  return {
    show: (snapshot) => model.show(snapshot),
    reply: (message) => model.emit("msg:custom", message),
    lose: () => model.emit("comm_live_update"),
    close() {
      for (const close of closers) close();
    },
  };
}
