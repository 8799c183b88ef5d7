import { Link, type Model } from "./link/link";
import { View } from "./view";

/** Called once for each table, so that all its views share one queue of actions. */
export default () => {
  const link = new Link();
  return {
    initialize: ({ model }: { model: Model }) => link.connect(model),
    render: ({ el }: { el: HTMLElement }) => {
      // Jupyter puts this class on a widget that it restored from a saved notebook.
      if (el.classList.contains("jupyter-widgets-disconnected")) link.lose();
      const view = new View(link, el);
      return () => view.close();
    },
  };
};
