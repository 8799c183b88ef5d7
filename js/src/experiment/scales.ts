/** Axes and numbers. Places are percentages, so that a plot needs no measuring. */
import type { Exact, Name } from "../sheet/experiment_protocol";
import type { Words } from "../text";

export interface Scale {
  ticks: number[];
  at(value: number): number;
}

/** The smallest of 1, 2, 5, 10, 20 and so on that covers the span in so many steps. */
export function roundStep(span: number, steps: number): number {
  const unit = 10 ** Math.floor(Math.log10(span / steps));
  return unit * ([1, 2, 5].find((times) => times * unit * steps >= span * 0.999) ?? 10);
}

export function scale(low: number, high: number, step: number): Scale {
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return {
    ticks: Array.from({ length }, (_, index) => (first + index) * step),
    at: (value) => (100 * (value - low)) / (high - low),
  };
}

/** A scale with round ends that takes in all the values. */
export function covering(values: number[], steps = 5): Scale {
  const low = Math.min(...values);
  const most = Math.max(...values);
  const high = most - low > 1e-9 * Math.abs(low) ? most : low + Math.max(1, Math.abs(low) / 100);
  const step = roundStep(high - low, steps);
  return scale(Math.floor(low / step + 1e-9) * step, Math.ceil(high / step - 1e-9) * step, step);
}

const formats = new Map<string, Intl.NumberFormat>();

function formatted({ language }: Words, value: number, options: Intl.NumberFormatOptions): string {
  const key = language + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(language, options);
  formats.set(key, format);
  return format.format(value || 0).replace("-", "−");
}

export function numeral(words: Words, value: number): string {
  return formatted(words, value, { maximumSignificantDigits: 12 });
}

export function rounded(words: Words, value: number): string {
  const isSmall = Math.abs(value) < 1;
  return formatted(words, value, {
    [`maximum${isSmall ? "Significant" : "Fraction"}Digits`]: isSmall ? 3 : 2,
  });
}

export function brief(words: Words, value: number): string {
  if (Math.abs(value) < 10_000) return formatted(words, value, { maximumSignificantDigits: 6 });
  return formatted(words, value, { notation: "compact", maximumSignificantDigits: 6 });
}

/** Nothing is rounded to never or to always. */
export function percent(words: Words, share: number): string {
  const edge = Math.min(share, 1 - share);
  const digits = edge > 0 && edge < 0.01 ? Math.min(12, 1 - Math.floor(Math.log10(100 * edge))) : 1;
  return `${formatted(words, 100 * share, { maximumFractionDigits: digits })}%`;
}

/** Such as "4/13 ≈ 30.8%", or "1/4 = 25%". */
export function exactly(words: Words, { value, fraction }: Exact, show = percent): string {
  if (!fraction) return show(words, value);
  const isRound =
    show(words, value) ===
    (show === percent ? `${numeral(words, 100 * value)}%` : numeral(words, value));
  return `${fraction.replace("-", "−")} ${isRound ? "=" : "≈"}\u00a0${show(words, value)}`;
}

export function named(words: Words, name: Name): string {
  if (typeof name === "object") return words.say(name.key, name.params);
  return typeof name === "number" ? numeral(words, name) : name;
}
