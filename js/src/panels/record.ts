/** Handing the game's record to the player, with or without a kernel or a clipboard. */
import { html, nothing } from "lit-html";
import type { Context } from "../context";
import { button } from "./controls";

export async function toClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false; // a page served over plain HTTP has no clipboard
  }
}

export function lineField(text: string, label: string) {
  const select = (event: Event) => (event.target as HTMLInputElement).select();
  return html`<input type="text" class="st-record" readonly .value=${text} aria-label=${label} @focus=${select} />`;
}

export function copyButton(context: Context) {
  const copy = async (record: string) => {
    const done = await toClipboard(record);
    context.change({ copied: { record, done, sent: context.link.sent } });
    context.announce(context.words.say(done ? "button.copied" : "button.copy_by_hand"));
    if (!done) context.root.querySelector<HTMLElement>(".st-record")?.focus();
  };
  return button(context, "copy_record", () => context.link.withRecord(copy));
}

/** It lies under the table, where it covers nothing. */
export function recordNotice(context: Context) {
  const { link, local, state, words } = context;
  const gone = link.kernel === "gone";
  if (gone && state.mode === "set") return nothing; // the worksheet around it says so
  if (!gone && local.copied?.done !== false) return nothing;
  const record = gone ? !state.assignment && state.record : local.copied?.record;
  const isKept = gone && !link.onPage && state.assignment?.name && !link.games.failing;
  const field = html`<p>${words.say(leadOf(context))}</p>
    <div class="st-entry">
      ${lineField(record || "", words.say("button.record"))}
      ${gone ? copyButton(context) : button(context, "close", () => context.change({ copied: null }))}
    </div>`;
  return html`<div class="st-notice st-paper">
    ${gone ? html`<p role="alert"><b>${words.say(link.onPage ? "table.disconnected" : "table.no_kernel")}</b></p>` : nothing}
    ${isKept ? html`<p>${words.say("assignment.no_kernel")}</p>` : nothing}
    ${record ? field : nothing}
  </div>`;
}

function leadOf({ link, local, state }: Context): string {
  if (local.copied) return local.copied.done ? "button.copied" : "button.copy_by_hand";
  const kept = state.status === "playing" && link.games.has(state.attempt);
  return kept ? "table.no_kernel_kept" : "table.no_kernel_record";
}
