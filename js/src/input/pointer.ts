/** Mouse, touch and pen: pointing, clicking and dragging. One gesture makes at most one move. */
import type { Context } from "../context";
import type { Card } from "../link/protocol";
import type { Cards } from "../table/cards";
import { contains } from "../table/geometry";
import { UNKNOWN_CARD } from "../table/predict";
import type { Action } from "../table/protocol";
import { cardOn, type Spot, spotName, spotOf } from "../table/spots";
import { clickAction, dropAction } from "./clicks";
import { Repeats } from "./repeats";

const DRAG_AFTER_PX = 8;
const SLIP_PX = 20; // a drag this short was meant as a click
const HOLD_MS = 450; // a finger that stays this long only wanted the preview

/** From a button or a finger going down, until the click that follows its coming up. */
interface Press {
  start: PointerEvent;
  spot: Spot | null;
  /** The card that it holds, and whether that has been lifted. */
  card?: Card;
  dragging?: boolean;
  closesMenu: boolean;
  /** It has done all that it was meant to, so its click must do nothing. */
  spent: boolean;
}

export class Pointer {
  private readonly repeats = new Repeats();
  private press: Press | undefined;

  constructor(
    private readonly context: Context,
    private readonly cards: Cards,
  ) {}

  listen(signal: AbortSignal): void {
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      listener: (event: HTMLElementEventMap[Name]) => void,
      capture = false,
    ) => this.context.root.addEventListener(name, listener, { signal, capture });

    on("pointerdown", (event) => event.isPrimary && event.button === 0 && this.down(event));
    on("pointermove", (event) => event.isPrimary && this.move(event));
    on("pointerup", (event) => event.isPrimary && this.up(event));
    on("pointercancel", () => this.cancel());
    on("pointerleave", () => this.point(null));
    // Captured, so that a repeat reaches no button either: an ending's may appear under the pointer.
    on("click", (event) => this.click(event), true);
    // A finger held down is a preview, not a request for the browser's menu.
    on("contextmenu", (event) => {
      if ((event as PointerEvent).pointerType === "touch" && spotOf(event.target)) {
        event.preventDefault();
        event.stopPropagation();
      }
    });
  }

  /** Put back a card that is being dragged. Says whether there was one. */
  cancel(): boolean {
    const wasDragging = Boolean(this.press?.dragging);
    this.letGo();
    if (this.press) this.press.spent = true;
    this.point(null);
    return wasDragging;
  }

  /** A click after a key is a new gesture, however soon it comes. */
  noteKey(): void {
    this.repeats.reset();
  }

  private down(event: PointerEvent): void {
    const { state, local } = this.context;
    this.letGo();
    const spot = spotOf(event.target);
    const closesMenu = Boolean(spot && local.menu);
    const card = spot && !closesMenu ? cardOn(state, spot) : undefined;
    this.press = {
      start: event,
      spot,
      card: card === UNKNOWN_CARD ? undefined : card,
      closesMenu,
      spent: closesMenu,
    };
    if (closesMenu) this.context.change({ menu: null });
    this.point(spot);
  }

  private move(event: PointerEvent): void {
    if (!event.buttons) this.letGo();
    const { press, context } = this;
    if (!press?.card) {
      this.point(spotOf(event.target));
      return;
    }
    const offset = { x: event.x - press.start.x, y: event.y - press.start.y };
    if (!press.dragging && Math.hypot(offset.x, offset.y) < DRAG_AFTER_PX) return;
    this.cards.drag(press.card, offset);
    if (!press.dragging) {
      press.dragging = true;
      context.root.setPointerCapture(event.pointerId);
      context.change({});
    }
    this.point(press.spot?.kind === "waiting" ? dropSpot(context, event) : press.spot);
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    const { card, dragging } = press ?? {};
    const byMouse = event.pointerType === "mouse";
    this.letGo();
    if (!byMouse) this.point(null);
    if (!press?.spot || press.spent) return;
    const held =
      !byMouse && press.spot.kind !== "stock" && event.timeStamp - press.start.timeStamp > HOLD_MS;
    press.spent = held || Boolean(dragging);
    if (!card || !dragging) return;
    if (Math.hypot(event.x - press.start.x, event.y - press.start.y) >= SLIP_PX) {
      const to = dropSpot(this.context, event);
      this.repeats.reset();
      this.send(to ? dropAction(card, press.spot, to) : undefined);
    } else if (!held && !this.isRepeat(press, event)) {
      this.clickOn(press.spot);
    }
  }

  private click(event: MouseEvent): void {
    const press = event.detail > 0 ? this.press : undefined; // Enter and screen readers press nothing
    const spot = spotOf(event.target);
    const repeatable = (event.target as Element).closest("input, label, [data-repeatable]");
    if (press && !repeatable && this.isSpent(press, event)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (spot) {
      this.clickOn(spot);
    } else if (repeatable) {
      this.repeats.reset();
    }
  }

  /** A click that closed a menu may be the first half of a double-click, so it is counted too. */
  private isSpent(press: Press, end: MouseEvent): boolean {
    if (press.closesMenu) this.isRepeat(press, end);
    return press.spent || this.isRepeat(press, end);
  }

  private isRepeat({ start, spot }: Press, end: MouseEvent): boolean {
    const inLane = spot?.kind === "lane" || spot?.kind === "top";
    const target = spot ? spotName(inLane ? { ...spot, kind: "lane" } : spot) : "button";
    const times = { pressed: start.timeStamp, released: end.timeStamp };
    return this.repeats.isRepeat({ x: start.x, y: start.y, ...times, detail: end.detail, target });
  }

  private clickOn(spot: Spot): void {
    const { state, link } = this.context;
    this.send(clickAction(state, spot, link.pending > 0));
  }

  private send(action: Action | undefined): void {
    if (action) this.context.link.send(action);
  }

  private point(spot: Spot | null): void {
    const { pointed } = this.context.local;
    if ((spot && spotName(spot)) !== (pointed && spotName(pointed))) {
      this.context.change({ pointed: spot });
    }
  }

  private letGo(): void {
    const { press } = this;
    if (!press?.card) return;
    const { card, dragging } = press;
    press.card = press.dragging = undefined;
    if (dragging) {
      this.cards.drag(card);
      this.context.change({ pointed: null });
    }
  }
}

function dropSpot({ root, geometry }: Context, event: PointerEvent): Spot | null {
  const origin = root.querySelector(".st-board")?.getBoundingClientRect();
  const [x, y] = [event.x - (origin?.x ?? 0), event.y - (origin?.y ?? 0)];
  const lane = geometry.lanes.findIndex((box) => contains(box, x, y));
  if (lane >= 0) return { kind: "lane", index: lane };
  const foundation = geometry.foundations.findIndex((box) => contains(box, x, y, box.width / 8));
  return foundation >= 0 ? { kind: "foundation", index: foundation } : null;
}
