import fc from "fast-check";
import { expect, test } from "vitest";
import { loadLogs } from "../../../analytics/load/load-logs.ts";
import { record } from "../../support/records.ts";
import { writeFiles } from "../../support/run-report.ts";

const unit = fc.constantFrom("a", "b", "\0", "\n", "é", "語", "😀", "\ud83d", "\ude00");
const text = fc.option(fc.string({ unit, maxLength: 20, size: "max" }), { nil: undefined });

test.each([
  ["one short text", ["ls"]],
  ["texts on either side of what DuckDB holds inline", ["", "x".repeat(12), undefined, "y".repeat(13)]],
  ["thousands of any length and script", [...fc.sample(text, { numRuns: 5000, seed: 1 }), "z".repeat(500_000)]],
])("%s come back from the table as they were logged", async (_, texts) => {
  const records = texts.map((subject, place) => record(place, "allow", { subject, request: texts.at(-place) }));
  const { table } = await loadLogs(writeFiles({ "a.jsonl": records }), { withText: true });
  const rows = await table.database.rows("SELECT id, subject, request FROM decisions ORDER BY position");
  const distinct = await table.database.values("SELECT DISTINCT subject FROM decisions WHERE subject IS NOT NULL");
  await table.close();
  const stored = (value) => value?.toWellFormed() ?? null;
  expect(rows).toEqual(
    records.map(({ id, subject, request }) => ({ id, subject: stored(subject), request: stored(request) })),
  );
  expect(distinct).toHaveLength(new Set(texts.map(stored).filter((value) => value !== null)).size);
});
