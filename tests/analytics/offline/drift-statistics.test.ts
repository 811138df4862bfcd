import { describe, expect, test } from "vitest";
import { judgeFlips } from "../../../analytics/offline/drift/flips.ts";
import { deviationsOf } from "../../../analytics/offline/drift/noise.ts";
import { signalDrifts } from "../../../analytics/offline/drift/signal-drift.ts";
import { hasOutsideData, outsideData, readJsonLines } from "../../support/paths.ts";
import { failures, TRAFFIC } from "./simulated-drift.ts";

const repeat = (count, from, ...to) =>
  Array.from({ length: count }, (_, place) => ({ signal: "s", from, to: to[place % to.length] }));
const drifted = (moves) => signalDrifts(moves).flatMap(({ signal, verdict }) => (verdict === "noise" ? [] : signal));

test.each([
  ["a move of 0.12 in mid-range", repeat(1, 0.56, 0.44), "noise"],
  ["the same move near 1", repeat(1, 0.95, 0.83), "shifted"],
  ["a move near 0 that is too small to matter", repeat(1, 0, 0.04), "noise"],
  ["a steady shift too small to matter", repeat(1000, 0.02, 0.04), "noise"],
  ["a steady shift within the noise of any one answer", repeat(30, 0.5, 0.46), "shifted"],
  ["a fall of the risky few", [...repeat(95, 0.02, 0.02), ...repeat(5, 0.8, 0.7)], "shifted"],
  ["large moves that cancel", [...repeat(10, 0.3, 0.42), ...repeat(10, 0.42, 0.3)], "scattered"],
  ["one leap among many", [...repeat(500, 0.02, 0.02), ...repeat(1, 0.02, 0.3)], "scattered"],
])("%s", (_, moves, verdict) => {
  expect(signalDrifts(moves)).toMatchObject([{ verdict }]);
});

test("a trip lost by a fall from 0.95 to 0.83 is beyond the noise, among any number of flips", () => {
  const moves = [...repeat(1, 0.95, 0.83), ...repeat(10_000, 0.86, 0.83)];
  const flips = judgeFlips(
    moves.map((move) => ({ suspects: [move] })),
    moves.length,
  );
  expect(flips.filter(({ moved }) => moved.beyond_noise)).toMatchObject([{ moved: { from: 0.95 } }]);
});

describe("simulated recordings", () => {
  test.each(Object.keys(TRAFFIC))("noise seldom fails the check when %s", (name) => {
    expect(failures(TRAFFIC[name], { requests: 10, runs: 200 })).toBeLessThan(0.03);
    expect(failures(TRAFFIC[name], { requests: 500, runs: 20 })).toBeLessThan(0.06);
  });

  test("a fall of 0.10 in the risky requests alone is caught", () => {
    const changed = (score) => (score >= 0.8 ? score - 0.1 : score);
    expect(failures(TRAFFIC["one request in twenty is risky"], { requests: 100, runs: 50, changed })).toBe(1);
  });
});

describe.skipIf(!hasOutsideData)("real repeated answers", () => {
  const pairs = (before, after) =>
    Object.keys(before).flatMap((signal) =>
      typeof after[signal] === "number" ? { signal, from: before[signal], to: after[signal] } : [],
    );
  const bouncer = () =>
    readJsonLines(outsideData("jev/bouncer-repeat-26.jsonl")).flatMap((row) =>
      pairs(row.run10.answers, row.run11.answers),
    );
  const enator = () =>
    readJsonLines(outsideData("jev/jevenator-recorded.jsonl")).flatMap(({ scores, earlier_recordings = [] }) =>
      earlier_recordings.flatMap((earlier) => pairs(earlier.scores, scores)),
    );

  test("are noise, and no move passes three standard deviations", () => {
    expect([drifted(bouncer()), drifted(enator())]).toEqual([[], []]);
    const moves = [...bouncer(), ...enator()];
    expect(moves).toHaveLength(779);
    expect(Math.max(...moves.map((move) => Math.abs(deviationsOf(move))))).toBeLessThan(3);
  });

  test("show which signal gained 0.05", () => {
    const signals = [...new Set(bouncer().map(({ signal }) => signal))];
    const raise = (name) =>
      bouncer().map((move) => (move.signal === name ? { ...move, to: Math.min(1, move.to + 0.05) } : move));
    expect(signals.map((name) => drifted(raise(name)))).toEqual(signals.map((name) => [name]));
  });
});
