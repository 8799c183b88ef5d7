/** Handing the game's record to the player, with or without a kernel or a clipboard. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import { button } from "./controls";

export function copyButton(context: Context) {
  const copy = async (record: string) => {
    let done = true;
    try {
      await navigator.clipboard.writeText(record);
    } catch {
      done = false; // a page served over plain HTTP has no clipboard
    }
    context.change({ copied: { record, done } });
    context.announce(context.words.say(done ? "button.copied" : "button.copy_by_hand"));
    if (!done) context.root.querySelector<HTMLElement>(".st-record")?.focus();
  };
  return button(context, "copy_record", () => context.link.withRecord(copy));
}

/** It lies under the table, where it covers nothing. */
export function recordNotice(context: Context) {
  const { link, local, state, words } = context;
  const gone = link.kernel === "gone";
  if (!gone && local.copied?.done !== false) return nothing;
  const record = gone ? state.record : local.copied?.record;
  const select = (event: Event) => (event.target as HTMLInputElement).select();
  const field = html`<p>${words.say(leadOf(context))}</p>
    <div class="st-entry">
      <input type="text" class="st-record" readonly .value=${record ?? ""}
        aria-label=${words.say("button.record")} @focus=${select} />
      ${gone ? copyButton(context) : button(context, "close", () => context.change({ copied: null }))}
    </div>`;
  return html`<div class="st-notice st-paper">
    ${gone ? html`<p role="alert"><b>${words.say("table.no_kernel")}</b></p>` : nothing}
    ${record ? field : nothing}
  </div>`;
}

function leadOf({ link, local, state }: Context): string {
  if (local.copied) return local.copied.done ? "button.copied" : "button.copy_by_hand";
  const kept = state.status === "playing" && link.games.has(state.attempt);
  return kept ? "table.no_kernel_kept" : "table.no_kernel_record";
}
