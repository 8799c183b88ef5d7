/** The page's end of the worker in which Python runs. */
import { absolute, config, type Manifest } from "./config";
import { language } from "./language";
import type { Calls } from "./protocol";
import type { FromWorker, ToWorker } from "./worker";

const RETRY_MS = 10_000;

/** Python's own words about what it was given. */
export class Refused extends Error {}

export class Python {
  /** "fetching" and "offline" mean that it waits for a package, such as NumPy for a first hint. */
  state: "loading" | "ready" | "fetching" | "offline" | "failed" = "loading";
  loaded = 0;
  /** Why it failed, in the browser's own words. */
  cause = "";
  onMessage: (kind: "snapshot" | "reply", data: unknown) => void = () => {};
  private readonly worker = new Worker(config.files.worker, { type: "module" });
  /** The worker answers in the order that it was asked. */
  private readonly asked: Array<{ resolve(value: never): void; reject(error: Error): void }> = [];

  constructor(
    manifest: Manifest,
    private readonly onChange: () => void,
  ) {
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = ({ message }) => this.fail(message ?? config.files.worker);
    this.post({ manifest, base: absolute(".") });
  }

  /** Calls a method of `_hosts/pages/worker.py`, as soon as there is one to call. */
  call<Method extends keyof Calls>(
    method: Method,
    params: Calls[Method][0],
  ): Promise<Calls[Method][1]> {
    this.post({ request: JSON.stringify({ method, params, language: language() }) });
    return new Promise((resolve, reject) => this.asked.push({ resolve, reject }));
  }

  fail(cause: string): void {
    this.state = "failed";
    this.cause ||= cause.trim().split("\n").at(-1) ?? ""; // a traceback ends with its error
    this.onChange();
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private hear(message: FromWorker): void {
    if (message.kind === "answer") {
      const { result, refusal, fault } = JSON.parse(message.json);
      const asker = this.asked.shift();
      if (fault) console.error(fault);
      if (fault || refusal) asker?.reject(refusal ? new Refused(refusal) : new Error(fault));
      else asker?.resolve(result as never);
    } else if (message.kind === "progress") {
      this.loaded = Math.min(1, message.share);
      this.onChange();
    } else if (message.kind === "state") {
      this.state = message.state;
      this.onChange();
    } else if (message.kind === "failed") {
      this.fail(message.cause);
    } else if (message.kind === "settled") {
      storeForOffline(); // any sooner, and it would slow the first start
    } else {
      this.onMessage(message.kind, JSON.parse(message.json));
    }
  }
}

/** A network that fails midway leaves nothing stored, so it is tried until it has worked. */
async function storeForOffline(): Promise<void> {
  if (!navigator.serviceWorker) return; // as on plain HTTP
  const stored = await navigator.serviceWorker.register(config.files.offline).catch(() => null);
  if (!stored?.active) setTimeout(storeForOffline, RETRY_MS);
}
