/** Whose work it is: the name, asked once, and the way to correct it or to make room. */
import { html, nothing } from "lit-html";
import { nameEntry } from "../panels/name-entry";
import { button, type Context } from "./context";

export function nameCard(context: Context) {
  const { state, words, link } = context;
  const latest = link.store.latest(state.id);
  const begin = html`<button class="st-button" data-name="begin" data-primary>${words.say("button.begin")}</button>`;
  const offer = () => {
    if (!latest) return nothing;
    const { name, done, total } = latest;
    const text = words.say(total ? "sheet.continue" : "sheet.continue_as", { name, done, total });
    return button("continue", text, () => link.sign(name));
  };
  return html`<div class="st-welcome st-paper">
    <p>${words.say("sheet.welcome")}</p>
    ${nameEntry(context, "", (name) => link.sign(name), begin, "words")}
    ${offer()}
  </div>`;
}

export function studentButton(context: Context, name: string) {
  const { local, words } = context;
  const label = words.say("assignment.change", { name });
  const renaming = local.renaming === "no" ? "yes" : "no";
  return html`<button type="button" class="st-button st-student" data-name="student" title=${label}
    aria-label=${label} aria-expanded=${local.renaming !== "no"}
    @click=${() => context.change({ renaming })}><bdi>${name}</bdi></button>`;
}

/** Enter alone does neither, since only the student knows whether the work is theirs. */
export function correction(context: Context, name: string) {
  const { link, local, root, state, words } = context;
  if (local.renaming === "no") return nothing;
  const typed = () => root.querySelector<HTMLInputElement>("[name=student]")?.value.trim() ?? "";
  const rename = () => {
    const other = link.store.of(state.id, typed());
    const isTaken = other !== undefined && other.name !== name;
    if (!isTaken) link.send({ type: "correct_name", name: typed() });
    context.change({ renaming: isTaken ? "taken" : "no" });
  };
  const afresh = () => {
    if (typed() && typed() !== name) link.sign(typed());
    else link.send({ type: "leave" });
    context.change({ renaming: "no" });
  };
  const ask = (typed: string) => context.change({ renaming: typed === name ? "no" : "which" });
  const says = local.renaming === "yes" ? "kept" : local.renaming;
  return html`<div class="st-correction st-paper">
    ${nameEntry(
      context,
      name,
      ask,
      [
        button("afresh", words.say("button.afresh"), afresh),
        button("rename", words.say("button.rename"), rename),
      ],
      "words",
    )}
    <p role="status" ?data-asks=${says !== "kept"}>${words.say(`assignment.${says}`, { name })}</p>
  </div>`;
}
