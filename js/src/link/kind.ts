import { fitToBrowser } from "../browser";
import type { Model } from "./link";

interface AnyLink {
  connect(): void;
  disconnect(): void;
  lose(): void;
}

/** Connects to a model whose snapshots are of one kind, and can then show it any number of times. */
export type Kind = (model: Model) => { link: AnyLink; show(el: HTMLElement): { close(): void } };

export function kind<OwnLink extends AnyLink>(
  Link: new (model: Model) => OwnLink,
  View: new (link: OwnLink, el: HTMLElement) => { close(): void },
): Kind {
  return (model) => {
    const link = new Link(model);
    link.connect();
    return { link, show: (el) => new View(link, el) };
  };
}

/** Called once for each widget, so that all its views share one queue of actions. */
export const widgetOf = (kinds: Record<string, Kind>) => () => {
  let widget: ReturnType<Kind> | undefined;
  const waiting = new Set<() => void>();
  return {
    initialize({ model }: { model: Model }) {
      // The snapshot is missing for a moment while a new widget is being made.
      const begin = () => {
        const state = model.get("_state") as { kind?: string } | undefined;
        widget ??= kinds[state?.kind ?? ""]?.(model);
        if (widget) for (const show of waiting) show();
      };
      model.on("change:_state", begin);
      begin();
      return () => widget?.link.disconnect();
    },
    render({ el }: { el: HTMLElement }) {
      fitToBrowser(el);
      let view: { close(): void } | undefined;
      const show = () => {
        waiting.delete(show);
        // Jupyter puts this class on a widget that it restored from a saved notebook.
        if (el.classList.contains("jupyter-widgets-disconnected")) widget?.link.lose();
        view = widget?.show(el);
      };
      if (widget) show();
      else waiting.add(show);
      return () => {
        waiting.delete(show);
        view?.close();
      };
    },
  };
};
