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
