import fc from "fast-check";
import { expect, test } from "vitest";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { record, reportOf } from "../../support/records.ts";
import { reportJson, writeFiles } from "../../support/run-report.ts";

const recordsByFile = ({ input }) => input.files.map(({ records }) => records);

test("the first file named keeps a record", async () => {
  const [shared, own] = [record(1, "skip"), record(2, "skip")];
  const [a, b] = writeFiles({ "a.jsonl": [shared, shared], "b.jsonl": [{ ...shared, subject: "edited" }, own] });
  const report = await reportOf([a, b]);
  expect(report.input).toMatchObject({ records: 2, duplicates: 2 });
  expect(recordsByFile(report)).toEqual([1, 1]);
  expect(recordsByFile(await reportOf([b, a]))).toEqual([2, 0]);
});

test("without an id, equal content counts once, whatever its key order", async () => {
  const line = { ts: "2026-11-02T08:00:00.000Z", event: "Stop", decision: "allow", signals: { asks_user: 0.1, x: 1 } };
  const reordered = { signals: { x: 1, asks_user: 0.1 }, decision: "allow", event: "Stop", ts: line.ts };
  const { input } = await reportOf(
    writeFiles({ "a.jsonl": [line, line, { ...line, unknown: 1 }], "b.jsonl": [reordered] }),
  );
  expect(input).toMatchObject({ records: 2, duplicates: 2 });
});

test("with no id and no time, a line counts as often as in the file that holds most", async () => {
  const line = { event: "Stop", decision: "allow" };
  const report = await reportOf(
    writeFiles({ "a.jsonl": [line, line], "b.jsonl": [line, line, line], "c.jsonl": [line] }),
  );
  expect(report.input).toMatchObject({ records: 3, duplicates: 3 });
  expect(recordsByFile(report)).toEqual([2, 1, 0]);
});

test("pooling is unchanged by duplicates, by how records are spread over files, and by the order of files", async () => {
  const RECORDS = 500;
  const spread = fc.array(fc.subarray([0, 1, 2, 3], { minLength: 1 }), { minLength: RECORDS, maxLength: RECORDS });
  const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.nat(), spread, order, async (seed, filesOf, files) => {
      const records = Array.from(generateLog({ seed, records: RECORDS, riskiness: 6 }), (one) => ({
        ...one,
        origin: "team",
      }));
      const parts = files.map((file) => [`${file}.jsonl`, records.filter((_, index) => filesOf[index].includes(file))]);
      const pooled = await reportOf(writeFiles(Object.fromEntries(parts)));
      expect(pooled.input).toMatchObject({ records: RECORDS, duplicates: filesOf.flat().length - RECORDS });
      expect({ ...pooled, input: 0 }).toEqual({ ...(await reportOf(writeFiles({ "all.jsonl": records }))), input: 0 });
    }),
    { numRuns: 10 },
  );
});

test("a session stays whole when an older copy holds its start under pseudonyms", async () => {
  const raw = [record(1, "trip", { trip_id: "t-1" }), record(2, "reissue", { trip_id: "t-1" })];
  const older = [{ ...raw[0], session_id: "pseudonym", trip_id: "t-pseudonym" }];
  const report = await reportOf(writeFiles({ "older.jsonl": older, "raw.jsonl": raw }));
  expect(report).toMatchObject({ overview: { sessions: 1 }, tripwires: { opened: 1, reissued: 1 } });
  expect(recordsByFile(report)).toEqual([1, 1]);
});

test("the pooled figures are the same with and without --by-source", () => {
  const team = [1, 2, 3].map((seed) => [
    `${seed}.jsonl`,
    [...generateLog({ seed, records: 800, riskiness: 2 * seed })],
  ]);
  const paths = [...writeFiles(Object.fromEntries(team)), "--since", "2026-03-02T09:10"];
  const { by_source: _, ...pooled } = reportJson([...paths, "--by-source"]);
  expect(reportJson(paths)).toEqual(pooled);
});
