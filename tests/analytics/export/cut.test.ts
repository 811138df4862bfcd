import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readJsonLines, scratchDirectory } from "../../support/paths.ts";
import { noteworthy, prompt, record, reportOf } from "../../support/records.ts";
import { runReport, writeFiles } from "../../support/run-report.ts";
import { FILTERS, variedLogs } from "../../support/varied-logs.ts";

const flagsOf = (filters) =>
  Object.entries(filters).flatMap(([name, values]) => [values].flat().flatMap((value) => [`--${name}`, value]));

function cut(command, name, paths, filters, HOME = scratchDirectory()) {
  const output = join(scratchDirectory(), name);
  const { status, stderr } = runReport([command, ...paths, ...flagsOf(filters), "-o", output], { env: { HOME } });
  expect(status, stderr).toBe(0);
  return output;
}

/** Redaction renames sources and unknown models. */
async function figuresOf(paths, filters) {
  const { input, by_source, setups, findings, overview, ...sections } = await reportOf(paths, filters);
  return { ...sections, overview: { ...overview, models: Object.values(overview.models) }, records: input.records };
}

const WRITERS = [
  ["redact", "cut.jsonl"],
  ["export", "cut.parquet"],
  ["export", "cut.jsonl.gz"],
];

test.each(FILTERS.map((filters, place) => [filters, place]))(
  "a cut by %j has the figures of the filtered source, and replays as logged",
  async (filters, place) => {
    const property = fc.asyncProperty(variedLogs, async (logs) => {
      const paths = writeFiles(logs);
      const expected = await figuresOf(paths, filters);
      for (const [command, name] of [WRITERS[0], WRITERS[1 + (place % 2)]]) {
        const output = cut(command, name, paths, filters);
        expect(await figuresOf([output])).toEqual(expected);
        expect(runReport(["replay", output, "--check"]).status).toBe(0);
      }
    });
    await fc.assert(property, { numRuns: 1, endOnFailure: true, seed: fc.readConfigureGlobal().seed + place });
  },
);

const text = { subject: "private", project: "secret-project" };
const session = () => [
  record(0, "skip", text),
  prompt(1, { request: "private" }),
  noteworthy(2, "note", { ...text, fingerprint: "same" }),
  record(60, "trip", { trip_id: "t-1", source: "pattern" }),
  noteworthy(61, "silent-dup", { fingerprint: "same" }),
  record(120, "reissue", { ...text, trip_id: "t-1", affirmation: "private" }),
  noteworthy(121, "note", text),
];
const MINUTE = { since: "2026-11-02T08:01:00Z", until: "2026-11-02T08:01:59Z" };

test("it holds only the history that its figures need, with no text, and CSV holds none", async () => {
  const paths = writeFiles({ "a.jsonl": session() });
  const output = cut("export", "cut.jsonl", paths, MINUTE);
  expect(readJsonLines(output).map(({ decision, uncounted }) => [decision, uncounted])).toEqual([
    ["prompt", true],
    ["note", true],
    ["trip", undefined],
    ["silent-dup", undefined],
    ["reissue", true],
  ]);
  expect(readFileSync(output, "utf8")).not.toMatch(/private|secret/);
  expect(await figuresOf([cut("export", "again.jsonl", [output], {})])).toEqual(await figuresOf(paths, MINUTE));
  expect(
    readFileSync(cut("export", "cut.csv", paths, MINUTE), "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(3);
});

test("the latest records replay as logged, though the note that silenced one is not among them", () => {
  const output = cut("redact", "cut.jsonl", writeFiles({ "a.jsonl": session() }), { last: "3" });
  expect(readJsonLines(output).filter(({ uncounted }) => !uncounted)).toHaveLength(3);
  expect(runReport(["replay", output, "--check"]).status).toBe(0);
});

test("cuts that follow each other pool to the whole, in any order", async () => {
  const [paths, home] = [writeFiles({ "a.jsonl": session() }), scratchDirectory()];
  const cuts = [{ since: MINUTE.since }, { until: "2026-11-02T08:00:59Z" }].map((period) =>
    cut("redact", "cut.jsonl", paths, period, home),
  );
  for (const pool of [cuts, cuts.toReversed()]) expect(await figuresOf(pool)).toEqual(await figuresOf(paths));
});

test.each([
  ["model", "model"],
  ["wording", "questions"],
])("--%s keeps the calls that got no answer while it was in force", async (filter, field) => {
  const answer = (seconds, name, own) => noteworthy(seconds, "allow", { [field]: name, ...own });
  const paths = writeFiles({
    "a.jsonl": [
      record(0, "skip"),
      answer(1, "old"),
      record(2, "error"),
      answer(3, "new"),
      record(4, "error"),
      record(5, "error"),
      answer(6, "old", { session_id: "other" }),
      record(7, "skip"),
      record(8, "unjudged", { session_id: "unanswered" }),
    ],
  });
  const gateUnder = async (name) => (await reportOf(paths, { [filter]: [name] })).overview.gate;
  expect(await gateUnder("old")).toMatchObject({ skipped: 1, judged: 2, errors: 1, unjudged: 1 });
  expect(await gateUnder("new")).toMatchObject({ skipped: 1, judged: 1, errors: 2, unjudged: 0 });
});
