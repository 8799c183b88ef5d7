/** Words messages from the catalogues that Python uses; `_core/words.py` explains the templates. */
import CATALOGUES from "./catalogues";
import type { Card, Message, Param } from "./link/protocol";

const PLACEHOLDER = /\{(\w+)(?::(\w+))?(?:\|(\w+))?\}/g;

export const LANGUAGES = Object.keys(CATALOGUES);

const PLURALS = new Map(LANGUAGES.map((language) => [language, new Intl.PluralRules(language)]));

/** The language that was asked for, or else the first of the browser's that we have. */
export function pickLanguage(asked: string | null, browser: readonly string[]): string {
  const wishes = [asked ?? "", ...browser].map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return wishes.find((language) => LANGUAGES.includes(language)) ?? "en";
}

export function splitCard(card: Card): { rank: string; suit: string } {
  const rank = card.replace(/\D/g, "");
  return { rank, suit: card.slice(rank.length) };
}

/** The cards that a message names, so that the table can mark them. */
export function cardsIn(value: Param | null | undefined): Card[] {
  if (typeof value === "string") return /^\d+[CDHS]$/.test(value) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap(cardsIn);
  return value && typeof value === "object" ? Object.values(value.params).flatMap(cardsIn) : [];
}

export class Words {
  /** `aloud` spells cards out, since screen readers skip or garble the suits' signs. */
  constructor(
    readonly language: string,
    private readonly aloud = false,
  ) {}

  get spoken(): Words {
    return new Words(this.language, true);
  }

  say(key: string, params: Record<string, Param> = {}): string {
    const [section = "", name = ""] = key.split(".");
    const language = CATALOGUES[this.language]?.[section]?.[name] ? this.language : "en";
    const entry = CATALOGUES[language]?.[section]?.[name] ?? key;
    const template =
      typeof entry === "string"
        ? entry
        : entry[PLURALS.get(language)?.select(Number(params.count)) ?? "other"];
    return (template ?? key).replace(PLACEHOLDER, (_, param, lookup, conjunction) =>
      this.show(params[param] ?? "", lookup, conjunction),
    );
  }

  sentence({ key, params }: Message): string {
    const text = this.say(key, params);
    return text.charAt(0).toUpperCase() + text.slice(1);
  }

  percent(share: number, digits = 0): string {
    return `${(100 * share).toFixed(digits).replace(".", this.say("number.point"))}%`;
  }

  card(card: Card): string {
    const { rank, suit } = splitCard(card);
    if (!suit) return this.say(`${this.aloud ? "rank_name" : "rank"}.${rank}`);
    if (this.aloud) return this.say("spoken.card", { rank, suit });
    return this.say(`rank.${rank}`) + this.say(`suit.${suit}`);
  }

  private show(value: Param, lookup?: string, conjunction?: string): string {
    if (Array.isArray(value)) {
      const items = value.map((item) => this.show(item, lookup));
      if (!conjunction || items.length < 2) return items.join(", ");
      return `${items.slice(0, -1).join(", ")} ${this.say(`list.${conjunction}`)} ${items.at(-1)}`;
    }
    if (typeof value === "object") return this.say(value.key, value.params);
    if (lookup === "card") return this.card(String(value));
    return lookup ? this.say(`${lookup}.${value}`) : String(value);
  }
}
