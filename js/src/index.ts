import { type Kind, kind } from "./link/kind";
import { Link, type Model } from "./link/link";
import type { Action, Snapshot } from "./room/protocol";
import { RoomView } from "./room/teacher/view";
import { SheetLink } from "./sheet/link";
import { SheetView } from "./sheet/view";
import { TableLink } from "./table/link";
import { View } from "./view";

const KINDS: Record<string, Kind> = {
  table: kind(TableLink, View),
  sheet: kind(SheetLink, SheetView),
  room: kind(Link<Snapshot, Action>, RoomView),
};

/** Called once for each widget, so that all its views share one queue of actions. */
export default () => {
  let widget: ReturnType<Kind> | undefined;
  const waiting = new Set<() => void>();
  return {
    initialize({ model }: { model: Model }) {
      // The snapshot is missing for a moment while a new widget is being made.
      const begin = () => {
        const state = model.get("_state") as { kind?: string } | undefined;
        widget ??= KINDS[state?.kind ?? ""]?.(model);
        if (widget) for (const show of waiting) show();
      };
      model.on("change:_state", begin);
      begin();
      return () => widget?.link.disconnect();
    },
    render({ el }: { el: HTMLElement }) {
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
