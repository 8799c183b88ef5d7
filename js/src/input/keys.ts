/** The keyboard, by physical key so that any layout works. No plain key may reach the notebook. */
import { describeCardInPile } from "../announce";
import type { Context } from "../context";
import type { Action, Snapshot } from "../table/protocol";
import { spotOf } from "../table/spots";
import { isForHost, letterOf, targetOf } from "./host";
import type { Pointer } from "./pointer";

export const PLACE_KEYS = ["A", "S", "D", "F"];
export const BUILD_KEYS = ["Q", "W", "E", "R"];

type Key = Pick<KeyboardEvent, "code" | "key" | "shiftKey">;

export function keyAction({ code, key, shiftKey }: Key, state: Snapshot): Action | undefined {
  const move = (move: string): Action => ({ type: "move", move });
  const letter = code.replace("Key", "");
  const digit = /^(?:Digit|Numpad)([0-7])$/.exec(code)?.[1];
  // On a Russian layout "?" is Shift+7, which only a game of eight piles needs.
  if ((key === "?" && !(digit && state.rules.piles > 7)) || code === "Slash") {
    return { type: "set", name: "panel", value: state.settings.panel === "help" ? null : "help" };
  }
  if (digit) return move(`${shiftKey ? "build" : "place"} ${digit}`);
  if (PLACE_KEYS.includes(letter)) return move(`place ${PLACE_KEYS.indexOf(letter)}`);
  if (BUILD_KEYS.includes(letter)) return move(`build ${BUILD_KEYS.indexOf(letter)}`);
  const others: Record<string, Action> = {
    Space: move("draw"),
    KeyG: move("build"),
    KeyZ: { type: shiftKey ? "redo" : "undo" },
    KeyN: { type: "new_deal" },
    KeyH: { type: "hint" },
    Period: { type: "step" },
    ArrowLeft: { type: "walk", by: -1 },
    ArrowRight: { type: "walk", by: 1 },
    Home: { type: "seek", at: 0 },
    End: { type: "seek", at: state.length },
  };
  return others[code];
}

export function listenToKeys(context: Context, pointer: Pointer, signal: AbortSignal): void {
  const { root } = context;
  // A button that was clicked keeps the focus, but Space should then go on turning cards.
  let clicked: Element | null = null;
  root.addEventListener(
    "pointerdown",
    (event) => {
      clicked = targetOf(event).closest("button");
    },
    { signal },
  );
  // Notebook 7 takes its shortcuts at the document, on a key's way down, so be there before it.
  root.ownerDocument.defaultView?.addEventListener(
    "keydown",
    (event) => {
      if (event.code === "Tab") clicked = null;
      if (!event.composedPath().includes(root) || isForHost(event)) return;
      event.stopPropagation();
      pointer.noteKey();
      if (event.code === "Escape") {
        event.preventDefault();
        if (!pointer.cancel()) backOut(context);
      } else if (belongsToControl(event, clicked)) {
        if (event.repeat && event.key === "Enter") event.preventDefault();
      } else if (event.ctrlKey || event.metaKey) {
        onShortcut(context, event);
      } else {
        onKey(context, event);
      }
    },
    { signal, capture: true },
  );
  // Firefox presses a focused button when Space comes up.
  root.addEventListener(
    "keyup",
    (event) =>
      event.code === "Space" && !belongsToControl(event, clicked) && event.preventDefault(),
    { signal },
  );
}

/** Any other shortcut is left to the browser, and kept from the notebook. */
function onShortcut({ link }: Context, event: KeyboardEvent): void {
  const letter = letterOf(event);
  if (["a", "y", "z"].includes(letter)) event.preventDefault();
  if (event.repeat) return;
  if (letter === "z") link.send({ type: event.shiftKey ? "redo" : "undo" });
  if (letter === "y") link.send({ type: "redo" });
}

function onKey(context: Context, event: KeyboardEvent): void {
  const { code } = event;
  event.preventDefault();
  if (code === "ArrowUp" || code === "ArrowDown") {
    readPile(context, event);
  } else if (code === "KeyP") {
    if (!event.repeat) context.autoplay.toggle();
  } else if (!event.repeat || code.startsWith("Arrow")) {
    const action = keyAction(event, context.state);
    if (action) context.link.send(action);
  }
}

/** Keys that the focused field, button, checkbox or slider acts on by itself. */
function belongsToControl(event: KeyboardEvent, clicked: Element | null): boolean {
  const { code, key } = event;
  const element = targetOf(event);
  if (key === "Enter" || element.matches("input[type=text]")) return true;
  if (code === "Space") {
    return (
      Boolean(element.closest(".st-paper")) ||
      (element.matches(".st-button") && element !== clicked)
    );
  }
  if (/^(Arrow(Up|Down)|Page)/.test(code) && element.closest(".st-paper, pre")) return true;
  return /^(Arrow|Home|End)/.test(code) && element.matches("input");
}

/** Up goes deeper into the focused pile, as it does on the screen. */
function readPile(context: Context, event: KeyboardEvent): void {
  const spot = spotOf(targetOf(event));
  if (spot?.kind !== "lane" && spot?.kind !== "top") return;
  const { reading } = context.local;
  const size = context.state.piles[spot.index]?.length ?? 0;
  const moved =
    reading?.pile === spot.index ? reading.depth + (event.code === "ArrowUp" ? 1 : -1) : 0;
  const depth = Math.max(0, Math.min(size - 1, moved));
  context.change({ reading: { pile: spot.index, depth } });
  context.announce(describeCardInPile(context, spot.index, depth));
}

function backOut(context: Context): void {
  const { root, local, state } = context;
  if (local.menu || local.copied || local.handedIn || local.renaming !== "no") {
    root.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    context.change({ menu: null, copied: null, handedIn: null, renaming: "no" });
  } else if (state.settings.panel) {
    context.link.send({ type: "set", name: "panel", value: null });
  } else {
    root.focus({ preventScroll: true });
    root.blur();
    root.parentElement
      ?.closest<HTMLElement>(".jp-Cell, [tabindex]")
      ?.focus({ preventScroll: true });
  }
}
