/** Fills in the card art that Python's still pictures use too. */
import art from "../../../sirtommy_widget/_assets/cards.json";
import type { Card } from "../link/protocol";
import { splitCard, type Words } from "../text";

const suits: Record<string, Record<string, string>> = art.suits;
const pips: Record<string, string[]> = art.pips;
const figures: Record<string, string[]> = art.figures;

/** An image, not inline SVG: a thousand shapes in the page make every frame slow to paint. */
function picture(body: string): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">${body}</svg>`;
  return `<img alt="" src="data:image/svg+xml,${encodeURIComponent(svg)}">`;
}

export const BACK = picture(art.back.join(""));

export function inkOf(card: Card): string {
  return suits[splitCard(card).suit]?.ink ?? "";
}

export function face(card: Card, words: Words): string {
  const { rank, suit } = splitCard(card);
  if (!suits[suit] || !(pips[rank] ?? figures[rank])) return "";
  const figure = figures[rank]?.join("");
  const centre = figure
    ? art.court.join("").replaceAll("{figure}", figure)
    : (pips[rank] ?? []).map((place) => art.pip.replace("{place}", place)).join("");
  const values: Record<string, string> = { ...suits[suit], index: words.say(`rank.${rank}`) };
  const template = art.face.join("").replace("{centre}", centre);
  return picture(template.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? ""));
}
