import { Zone } from "../time/zone.ts";
import type { Counts, Estimate, Share } from "./counts.ts";

// Nothing here uses Intl unless it must: its first use costs more than drawing the whole report.

export const NO_DATA = "-";

/** 1234567 as `1,234,567`. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 trip`, `2 trips`. */
export function formatNoun(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A rate from 0 to 1. Rounding never turns "some" into none or all. */
export function formatPercent(rate: number | null): string {
  if (rate === null) return NO_DATA;
  if (rate === 0 || rate === 1) return `${rate * 100}%`;
  const digits = (rate * 100).toFixed(1);
  if (digits === "0.0") return "<0.1%";
  return digits === "100.0" ? ">99.9%" : `${digits}%`;
}

/** `3 of 40 endings (7.5%)`. */
export function formatShare({ count, of, rate }: Share, one: string, many?: string): string {
  return `${formatCount(count)} of ${formatNoun(of, one, many)}${rate === null ? "" : ` (${formatPercent(rate)})`}`;
}

/** `4.9% to 10.8%`. */
export function formatInterval({ low, high }: { low: number | null; high: number | null }): string {
  return low === null ? NO_DATA : `${formatPercent(low)} to ${formatPercent(high)}`;
}

/** `7.3% (4.9% to 10.8%)`. */
export function formatEstimate(estimate: Estimate | null): string {
  return estimate ? `${formatPercent(estimate.value)} (${formatInterval(estimate)})` : NO_DATA;
}

/** A score or threshold, with two decimals, or more where it has them. */
export function formatScore(score: number): string {
  return score.toFixed(4).replace(/0{1,2}$/, "");
}

/** The scores that one of a histogram's equal bins covers. */
export function formatBin(bin: number, binCount: number, top: number): string {
  return [bin, bin + 1].map((edge) => formatScore((edge * top) / binCount)).join(" to ");
}

/** Jev is cheap, so small sums keep four decimals. */
export function formatUsd(usd: number): string {
  const size = Math.abs(usd);
  if (size > 0 && size < 0.0001) return usd > 0 ? "under $0.0001" : "under $0.0001 below zero";
  const [whole, fraction] = size.toFixed(size > 0 && size < 1 ? 4 : 2).split(".");
  return `${usd < 0 ? "-" : ""}$${formatCount(Number(whole))}.${fraction}`;
}

/** An estimate: `about $0.0042`, or `under $0.0001`. */
export const formatRoughUsd = (usd: number): string => formatUsd(usd).replace(/^\$/, "about $");

export function formatSeconds(seconds: number): string {
  if (seconds < 120) return `${Number(seconds.toFixed(1))} s`;
  return `${Number((seconds / 60).toFixed(1))} min`;
}

const MOST_NAMES = 12;

/** `outward 12, wide 3`. A long tail is cut, and said to be. */
export function formatCounts(counts: Counts, most = MOST_NAMES): string {
  const entries = Object.entries(counts);
  const shown = entries.slice(0, most).map(([name, count]) => `${name} ${formatCount(count)}`);
  return [...shown, ...(entries.length > most ? [`and ${entries.length - most} more`] : [])].join(", ");
}

/** The space between a name and its figure in such a list, where a line should not break. */
export const SPACE_BEFORE_FIGURE = / (?=\$?\d[\d,.]*(?:, |$))/g;

/** A UTC time as `2026-10-05 14:30` in a zone. Null is this machine's. */
export function formatTime(utc: string, zone: string | null): string {
  return new Zone(zone ?? undefined).minute(Date.parse(utc));
}
