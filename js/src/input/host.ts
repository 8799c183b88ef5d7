/** Which keys a widget leaves to the notebook around it. */

/** Seen from the window, `event.target` stops at a shadow root, and marimo puts us in one. */
export function targetOf(event: Event): Element {
  return event.composedPath()[0] as Element;
}

/** The notebook still saves, runs the cell and moves the focus. */
export function isForHost(event: KeyboardEvent): boolean {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") return command || event.shiftKey || event.altKey;
  if (event.code === "Tab" || /^F\d/.test(event.code)) return true;
  if (command) return letterOf(event) === "s";
  return event.altKey && !targetOf(event).matches("input[type=text]");
}

/** A shortcut goes by the letter on the key, or on a Russian layout by the key's place. */
export function letterOf({ key, code }: KeyboardEvent): string {
  return (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
}
