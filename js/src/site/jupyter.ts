/** Runs in JupyterLite's pages, before JupyterLite: the student's desk, and the way back. */
import { pickLanguage, Words } from "../text";
import { currentDesk, leaveWhenHandedOver, noteUse } from "./desks";

interface DocumentContext {
  save(): Promise<void>;
}

interface App {
  commands: { execute(id: string): Promise<unknown> };
  docRegistry: { addWidgetExtension(factory: string, extension: object): void };
}

let app: App | undefined;

const HOME = new URL("../..", location.href).href;
const LITE = new URL("..", location.href).href;
const BAR_STYLE = `position: fixed; inset: auto 0 0; z-index: 1000; display: flex; gap: 1em;
  align-items: center; height: var(--bar); padding: 0 1em; background: #14523a; color: #f4faf6;
  font: 13px/1.2 system-ui, sans-serif`;

/** JupyterLite writes its settings into the page just before it starts. */
function useDesksStorage(): void {
  const desk = currentDesk();
  if (!desk) return;
  const observer = new MutationObserver(() => {
    const script = document.getElementById("jupyter-config-data");
    if (!script?.textContent?.includes("baseUrl")) return;
    observer.disconnect();
    const settings = JSON.parse(script.textContent);
    const name = `JupyterLite Storage - ${settings.baseUrl} - ${desk}`;
    const names = { contentsStorageName: name, workspacesStorageName: name };
    script.textContent = JSON.stringify({ ...settings, ...names });
  });
  observer.observe(document.head, { childList: true, subtree: true });
}

/** JupyterLite would take the site's service worker for its own, and then remove it. */
function hideOtherServiceWorkers(workers: ServiceWorkerContainer): void {
  const all = workers.getRegistrations.bind(workers);
  workers.getRegistrations = async () => (await all()).filter(({ scope }) => scope === LITE);
  workers.getRegistration = async () => (await workers.getRegistrations())[0];
}

function addBar(): void {
  const folder = new URLSearchParams(location.search).get("path")?.split("/")[0] ?? null;
  const words = new Words(pickLanguage(folder, navigator.languages));
  const link = document.createElement("a");
  Object.assign(link, { href: HOME, textContent: `← ${words.say("pages.first_page")}` });
  link.style.cssText = "color: #ffd45e; font-weight: 600; white-space: nowrap";
  const bar = Object.assign(document.createElement("nav"), { lang: words.language });
  bar.style.cssText = BAR_STYLE;
  bar.append(link, words.say("pages.after_reload"));
  const room = document.createElement("style");
  room.textContent = `:root { --bar: 36px } @media (width < 900px) { :root { --bar: 68px } }
    #main { bottom: var(--bar) !important; height: auto !important }`;
  document.body.append(bar, room);
}

/**
 * A save that begins before the last has ended takes that one's writing for somebody else's. Jupyter
 * then says "File Changed", and saves no more. So each save waits for its turn.
 */
function saveInTurn(_widget: unknown, context: DocumentContext): void {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => {
    last = last.then(save, save);
    return last;
  };
}

/** JupyterLite sets `jupyterapp` before it opens any document. */
function meetApp(made: App): void {
  app = made;
  for (const factory of ["Notebook", "Editor"]) {
    app.docRegistry.addWidgetExtension(factory, { createNew: saveInTurn });
  }
}

async function saveNotebook(): Promise<void> {
  await app?.commands.execute("docmanager:save-all").catch(console.warn);
}

noteUse();
useDesksStorage();
Object.defineProperty(window, "jupyterapp", { get: () => app, set: meetApp });
leaveWhenHandedOver(HOME, saveNotebook);
if (navigator.serviceWorker) hideOtherServiceWorkers(navigator.serviceWorker);
navigator.storage?.persist?.().catch(console.warn);
addEventListener("DOMContentLoaded", addBar);
