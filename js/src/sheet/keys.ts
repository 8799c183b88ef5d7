/** A worksheet's keys do what the browser makes them do, and none reaches the notebook. */
import { isForHost, targetOf } from "../input/host";
import { followArrow } from "./counting";

export function keepKeys(root: HTMLElement, signal: AbortSignal): void {
  // Notebook 7 takes its shortcuts at the document, on a key's way down, so be there before it.
  root.ownerDocument.defaultView?.addEventListener(
    "keydown",
    (event) => {
      const target = targetOf(event);
      if (target.closest?.(".st") !== root || isForHost(event)) return; // a table has its own keys
      event.stopPropagation();
      followArrow(event, target as HTMLElement);
      if (event.key === "Enter" && event.repeat) event.preventDefault();
      if (event.key === "Escape" && !event.isComposing) {
        root.parentElement?.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
      }
    },
    { signal, capture: true },
  );
}
