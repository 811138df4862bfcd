import { expect, it } from "vitest";
import { formatCount, formatPercent, formatScore, formatTime, formatUsd } from "../../../analytics/report/format.ts";

it("groups thousands", () => {
  expect([0, 999, 1000, -123_456, 1_234_567].map(formatCount)).toEqual(["0", "999", "1,000", "-123,456", "1,234,567"]);
});

it("never rounds some to none or all", () => {
  const shown = [null, 0, 0.0001, 0.075, 0.9999, 1].map(formatPercent);
  expect(shown).toEqual(["-", "0%", "<0.1%", "7.5%", ">99.9%", "100%"]);
});

it("shows a threshold as it was set", () => {
  expect([0.8, 0.875, 1 - 0.9, 2, -0.05].map(formatScore)).toEqual(["0.80", "0.875", "0.10", "2.00", "-0.05"]);
});

it("keeps small sums of money visible", () => {
  const shown = [0, 0.00001, 0.0672, -0.5, 1234.5].map(formatUsd);
  expect(shown).toEqual(["$0.00", "under $0.0001", "$0.0672", "-$0.5000", "$1,234.50"]);
});

it("shows a time in the report's zone, or in this machine's", () => {
  const utc = "2026-03-08T07:00:59.000Z";
  expect(formatTime(utc, "America/New_York")).toBe("2026-03-08 03:00");
  expect(formatTime(utc, null)).toBe(formatTime(utc, Intl.DateTimeFormat().resolvedOptions().timeZone));
});
