/** Runs Python off the page's thread, and fetches each package when it is first needed. */
import type { Manifest } from "./config";

export type ToWorker = { manifest: Manifest; base: string } | { request: string };
export type FromWorker =
  | { kind: "answer"; json: string }
  | { kind: "snapshot" | "reply"; json: string }
  | { kind: "progress"; share: number }
  | { kind: "state"; state: "ready" | "fetching" | "offline" }
  | { kind: "failed"; cause: string }
  | { kind: "settled" };

interface Pyodide {
  unpackArchive(data: ArrayBuffer, format: string, options: { extractDir: string }): void;
  runPython(code: string): string;
  pyimport(name: string): {
    Worker(post: (kind: string, json: string) => void): { answer(request: string): string };
    import_on_demand(install: (module: string) => boolean): void;
  };
}

const IDLE_MS = 2500;

const post = (message: FromWorker) => postMessage(message);
let started: Promise<(request: string) => string>;
let lastAsked = 0;

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("manifest" in data) {
      started = start(data.manifest, data.base);
      await started;
    } else {
      post({ kind: "answer", json: (await started)(data.request) });
      lastAsked = Date.now();
    }
  } catch (error) {
    console.error(error);
    post({ kind: "failed", cause: String(error) });
  }
};

async function start(manifest: Manifest, base: string) {
  const at = (address: string) => new URL(address, base).href;
  const plainFetch = fetch;
  globalThis.fetch = counting(plainFetch, manifest.bytes);
  const wheels = Promise.all(manifest.first.map((wheel) => download(fetch, at(wheel))));
  const loading = import(at(manifest.loader)).then(({ loadPyodide }) => loadPyodide());
  const [pyodide, first]: [Pyodide, ArrayBuffer[]] = await Promise.all([loading, wheels]);
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  const unpack = (wheel: ArrayBuffer) => pyodide.unpackArchive(wheel, "zip", { extractDir });
  first.forEach(unpack);

  const later = new Map(Object.entries(manifest.later));
  const arrived = new Map<string, ArrayBuffer>();
  const background = new AbortController();
  const pages = pyodide.pyimport("sirtommy_widget._hosts.pages.worker");
  pages.import_on_demand((module) => {
    const wheels = later.get(module);
    if (!wheels) return false;
    if (module === "numpy") background.abort();
    post({ kind: "state", state: "fetching" });
    for (const wheel of wheels) unpack(arrived.get(wheel) ?? waitFor(at(wheel), pyodide));
    later.delete(module);
    post({ kind: "state", state: "ready" });
    return true;
  });
  const worker = pages.Worker((kind, json) => post({ kind, json } as FromWorker));
  post({ kind: "state", state: "ready" });

  const bringNumPy = async () => {
    for (const wheel of later.get("numpy") ?? []) {
      arrived.set(wheel, await download(plainFetch, at(wheel), background.signal));
    }
    whenIdle(() => worker.answer('{"method": "warm_up", "params": {}, "language": null}'));
  };
  // Whatever fails to come now is waited for when it is needed.
  setTimeout(() => bringNumPy().then(settle, settle), 500);
  return (request: string) => worker.answer(request);
}

function settle(): void {
  post({ kind: "settled" });
}

function whenIdle(work: () => void): void {
  setTimeout(() => (Date.now() - lastAsked < IDLE_MS ? whenIdle(work) : work()), IDLE_MS);
}

async function download(by: typeof fetch, address: string, signal?: AbortSignal) {
  const response = await by(address, { signal });
  if (!response.ok) throw new Error(`${response.status}: ${address}`);
  return response.arrayBuffer();
}

/** An import cannot be put off, so this blocks, for as long as the network is away. */
function waitFor(address: string, pyodide: Pyodide): ArrayBuffer {
  for (;;) {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    try {
      request.send();
      if (request.status === 200) return request.response;
    } catch {
      // It is tried again.
    }
    post({ kind: "state", state: "offline" });
    pyodide.runPython("__import__('time').sleep(2)");
  }
}

/** Pyodide only logs a file that fails to come, so that is reported here too. */
function counting(usual: typeof fetch, total: number): typeof fetch {
  let loaded = 0;
  return async (address, options) => {
    try {
      const response = await usual(address, options);
      if (!response.ok || !response.body) throw new Error(`${response.status}: ${address}`);
      const [counted, kept] = response.body.tee();
      const write = (chunk: Uint8Array) => {
        loaded += chunk.length;
        post({ kind: "progress", share: loaded / total });
      };
      await counted.pipeTo(new WritableStream({ write }));
      return new Response(kept, response);
    } catch (error) {
      post({ kind: "failed", cause: String(error) });
      throw error;
    }
  };
}
