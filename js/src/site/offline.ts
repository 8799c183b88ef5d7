/** The service worker. It stores one whole build of the plain pages, for visits with no network. */

/** The build writes these above this script. */
declare const BUILD: string;
declare const FILES: string[];

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  addEventListener(name: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

const SLOW_NETWORK_MS = 3000;
const HOME = new URL(".", location.href).href;
const OURS = `sirtommy ${HOME} `; // other sites may share this host
const ADDRESSES = new Set(FILES.map((file) => new URL(file, HOME).href));
const isVersioned = (address: string) => address.includes("?v=");

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const page = url.origin + url.pathname.replace(/\/$/, "/index.html");
  if (request.mode === "navigate" && ADDRESSES.has(page)) event.respondWith(newest(request, page));
  else if (ADDRESSES.has(url.href)) event.respondWith(storedOrFetched(url.href));
});

async function store(): Promise<void> {
  const cache = await caches.open(OURS + BUILD);
  for (const address of ADDRESSES) {
    const response = await (isVersioned(address)
      ? storedOrFetched(address)
      : fetch(address, { cache: "no-cache" }));
    if (!response.ok) throw new Error(`${response.status}: ${address}`);
    // A browser refuses a stored redirect as a page.
    await cache.put(address, new Response(response.body, response));
  }
  await worker.skipWaiting();
}

async function dropOtherBuilds(): Promise<void> {
  const names = (await caches.keys()).filter((name) => name.startsWith(OURS));
  await Promise.all(names.map((name) => name === OURS + BUILD || caches.delete(name)));
  await worker.clients.claim();
}

async function storedOrFetched(address: string): Promise<Response> {
  return (await caches.match(address)) ?? fetch(address, { cache: "force-cache" });
}

async function newest(request: Request, page: string): Promise<Response> {
  const stored = await caches.match(page, { cacheName: OURS + BUILD });
  const fetched = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!stored) return fetched;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, SLOW_NETWORK_MS, stored));
  const answered = fetched.then((response) => (response.status < 500 ? response : stored));
  return Promise.race([answered.catch(() => stored), late]);
}

export {};
