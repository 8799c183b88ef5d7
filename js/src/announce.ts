/** The table in words, for screen readers. */
import type { Context } from "./context";
import type { Message } from "./link/protocol";
import { UNKNOWN_CARD } from "./table/predict";
import type { Snapshot } from "./table/protocol";
import { buildOf, pileChances, placementOn, type Spot } from "./table/spots";
import type { Words } from "./text";

export function describeSpot({ state, words }: Context, { kind, index }: Spot): string {
  const spoken = words.spoken;
  if (kind === "stock") return spoken.say("spoken.stock", { count: state.stock });
  if (kind === "waiting") return describeWaiting(state, spoken);
  const cards = (kind === "foundation" ? state.foundations : state.piles)[index] ?? [];
  const top = cards.at(-1);
  const card = top ? spoken.card(top) : spoken.say("spoken.empty");
  if (kind === "foundation") return spoken.say("spoken.foundation", { number: index + 1, card });
  if (kind === "top") return spoken.say("spoken.send_up", { pile: index, card });
  const params = { pile: index, count: cards.length, card };
  const pile = spoken.say(top ? "spoken.pile" : "spoken.empty_pile", params);
  const { note, deadline = 0 } = placementOn(state, index) ?? {};
  const due = note && state.deadlines && words.say("table.deadline", { place: deadline });
  const chance = pileChances(state)[index];
  const place = note && spoken.say("spoken.place", { note });
  return [pile, place, due, chance?.shown].filter(Boolean).join(". ");
}

export function describeCardInPile({ state, words }: Context, pile: number, depth: number): string {
  const cards = state.piles[pile] ?? [];
  const card = cards.at(-1 - depth);
  if (!card) return words.say("spoken.empty_pile", { pile });
  const params = { card: words.spoken.card(card), depth: depth + 1, size: cards.length };
  const parts = [words.say("spoken.in_pile", params)];
  if (state.buried.includes(card)) parts.push(words.say("spoken.buried"));
  const deadline = state.deadlines?.[card];
  if (deadline) parts.push(words.say("table.deadline", { place: deadline.place }));
  return parts.join(", ");
}

/** What happened, and what there is to do now. */
export function describeChange(before: Snapshot, state: Snapshot, words: Words): string {
  const spoken = words.spoken;
  const parts: string[] = [];
  if (state.deal !== before.deal || !state.last) parts.push(dealName(state, words));
  else if (state.at < before.at) parts.push(words.say("spoken.taken_back"));
  else parts.push(spoken.sentence(state.last.says));

  if (state.status !== "playing") {
    return [...parts, ending(state, words), finalScore(state, words)].join(". ");
  }
  parts.push(describeWaiting(state, spoken));
  for (const { kind, pile, card } of state.moves) {
    if (kind === "build" && pile !== null && card) {
      parts.push(words.say("spoken.top_fits", { pile, card: spoken.card(card) }));
    }
  }
  return parts.join(". ");
}

/** What the coach or the odds have newly said. */
export function describeHelp(before: Snapshot, { coach, odds }: Snapshot, words: Words): string {
  if (odds?.answer && !before.odds?.answer) return words.say("tab.fitting", { ...odds.answer });
  const verdict = coach?.peek?.verdict;
  if (verdict && verdict !== before.coach?.peek?.verdict) return words.say(`coach.${verdict}`);
  return coach?.hint ? words.spoken.sentence(coach.hint.says) : "";
}

export function isNewSentence(
  before: Snapshot,
  now: Snapshot,
): now is Snapshot & { exercise: { says: Message } } {
  const says = now.exercise?.says;
  return Boolean(says) && JSON.stringify(says) !== JSON.stringify(before.exercise?.says);
}

export function dealName(
  { deal, mode = "free" }: Pick<Snapshot, "deal"> & { mode?: string },
  words: Words,
): string {
  return deal
    ? words.say("table.deal", { deal })
    : words.say(mode === "free" ? "table.own_deal" : "table.name");
}

export function strategyName(name: string, words: Words): string {
  return name === "champion" || name === "winning_line" ? words.say(`coach.${name}`) : name;
}

export function ending({ status, strategy }: Snapshot, words: Words): string {
  if (status !== "won" || !strategy) return words.say(`table.${status}`);
  if (strategy === "winning_line") return words.say("table.won_peeking");
  return words.say("table.won_by", { name: strategyName(strategy, words) });
}

export function finalScore({ score, rules }: Snapshot, words: Words): string {
  return words.say("table.final_score", { score, count: rules.ranks * rules.suits });
}

function describeWaiting(state: Snapshot, spoken: Words): string {
  if (!state.card || state.card === UNKNOWN_CARD) return spoken.say("spoken.none_waiting");
  const key = buildOf(state, state.card) ? "spoken.waiting_fits" : "spoken.waiting";
  return spoken.say(key, { card: spoken.card(state.card) });
}
