/** Mouse, touch and pen: pointing, clicking and dragging. */
import type { Context } from "../context";
import { UNKNOWN_CARD } from "../link/predict";
import type { Action, Card } from "../link/protocol";
import type { Cards } from "../table/cards";
import { contains } from "../table/geometry";
import { buildOf, cardOn, type Spot, spotName, spotOf } from "../table/spots";
import { clickAction, dropAction, Repeats } from "./clicks";

const DRAG_AFTER_PX = 8;
const SLIP_PX = 20; // a drag this short was meant as a click

interface Grip {
  card: Card;
  from: Spot;
  start: PointerEvent;
  dragging: boolean;
}

export function listenToPointer(context: Context, cards: Cards, signal: AbortSignal): void {
  const { root, link } = context;
  const repeats = new Repeats();
  let grip: Grip | undefined;
  let justDragged = false;

  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
    capture = false,
  ) => root.addEventListener(name, listener, { signal, capture });

  function point(spot: Spot | null): void {
    const { pointed } = context.local;
    if ((spot && spotName(spot)) !== (pointed && spotName(pointed)))
      context.change({ pointed: spot });
  }

  function send(action: Action | undefined): void {
    if (action) link.send(action);
  }

  function release(): void {
    if (grip?.dragging) {
      cards.drag(grip.card);
      context.change({ pointed: null });
    }
    grip = undefined;
  }

  on("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    release();
    justDragged = false;
    const from = spotOf(event.target);
    const card = from && cardOn(context.state, from);
    if (from && card && card !== UNKNOWN_CARD) grip = { card, from, start: event, dragging: false };
    point(from);
  });

  on("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (!event.buttons) release();
    if (!grip) return point(spotOf(event.target));
    const offset = { x: event.x - grip.start.x, y: event.y - grip.start.y };
    if (!grip.dragging && Math.hypot(offset.x, offset.y) < DRAG_AFTER_PX) return;
    cards.drag(grip.card, offset);
    if (!grip.dragging) {
      grip.dragging = true;
      root.setPointerCapture(event.pointerId);
      context.change({});
    }
    point(grip.from.kind === "waiting" ? dropSpot(context, event) : grip.from);
  });

  on("pointerup", (event) => {
    if (!event.isPrimary) return;
    const held = grip;
    release();
    if (event.pointerType !== "mouse") point(null);
    if (!held?.dragging) return;
    justDragged = true;
    const to = dropSpot(context, event);
    const slipped = Math.hypot(event.x - held.start.x, event.y - held.start.y) < SLIP_PX;
    if (slipped) send(clickAction(context.state, held.from, link.pending > 0));
    else if (to) send(dropAction(held.card, held.from, to));
  });

  on("pointercancel", () => {
    release();
    point(null);
  });
  on("pointerleave", () => point(null));

  // Captured, so that a repeat reaches no button either: an ending's may appear under the pointer.
  on(
    "click",
    (event) => {
      const spot = spotOf(event.target);
      const byPointer = event.detail > 0;
      const sendsUp = Boolean(spot && buildOf(context.state, cardOn(context.state, spot)));
      const repeatable = (event.target as Element).closest("input, label, [data-repeatable]");
      if (byPointer && !repeatable && (justDragged || repeats.isRepeat(event, sendsUp))) {
        event.stopPropagation();
        event.preventDefault();
      } else if (spot) {
        send(clickAction(context.state, spot, link.pending > 0));
      }
    },
    true,
  );

  // A finger held down is a preview, not a request for the browser's menu.
  on("contextmenu", (event) => {
    if ((event as PointerEvent).pointerType === "touch" && spotOf(event.target)) {
      event.preventDefault();
      event.stopPropagation();
    }
  });
}

function dropSpot({ root, geometry }: Context, event: PointerEvent): Spot | null {
  const origin = root.querySelector(".st-board")?.getBoundingClientRect();
  const [x, y] = [event.x - (origin?.x ?? 0), event.y - (origin?.y ?? 0)];
  const lane = geometry.lanes.findIndex((box) => contains(box, x, y));
  if (lane >= 0) return { kind: "lane", index: lane };
  const foundation = geometry.foundations.findIndex((box) => contains(box, x, y, box.width / 8));
  return foundation >= 0 ? { kind: "foundation", index: foundation } : null;
}
