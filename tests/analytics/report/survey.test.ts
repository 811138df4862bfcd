import { expect, test } from "vitest";
import { loadLogs } from "../../../analytics/load/load-logs.ts";
import { sweep } from "../../../analytics/replay/sweep.ts";
import { activity } from "../../../analytics/report/activity.ts";
import { sections } from "../../../analytics/report/sections.ts";
import { Survey } from "../../../analytics/report/survey.ts";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { noteworthy, prompt, record } from "../../support/records.ts";
import { reportJson, writeFiles } from "../../support/run-report.ts";

async function withTable(records, options, use) {
  const { table } = await loadLogs(writeFiles({ "a.jsonl": records }), { tz: "UTC", ...options });
  return use(table).finally(() => table.close());
}

test.each([
  ["project", (figures) => figures],
  // The filter also keeps the records that have no model of their own.
  ["model", ({ signals, replay }) => ({ signals, replay })],
])("a group by %s has the figures of that filter", async (key, compared) => {
  const records = [...generateLog({ seed: 2, records: 1500, riskiness: 8 })];
  const all = sections(sweep([]), async () => () => []);
  const of = await withTable(records, {}, (table) => new Survey(table, key).take(all));
  const name = records.find((one) => one[key])[key];
  const filtered = await withTable(records, { [key]: [name] }, (table) => new Survey(table).take(all));
  expect(compared(of(name))).toEqual(compared(filtered()));
  expect(of(name).overview.gate.judged).toBeGreaterThan(0);
  expect(of()).toEqual((await withTable(records, {}, (table) => new Survey(table).take(all)))());
});

test("a day's activity adds up all its hours, by the zone's clock on both sides of a change", async () => {
  const at = (ts, decision) => noteworthy(0, decision, { ts });
  const records = [
    at("2026-10-31T04:00:00Z", "note"),
    at("2026-10-31T12:00:00Z", "note"),
    at("2026-11-01T03:59:59Z", "trip"),
    // New York has gone back an hour by then, so this is still the first of November.
    at("2026-11-02T04:30:00Z", "allow"),
    record(0, "skip", { ts: "2026-11-02T05:00:00Z" }),
    record(0, "skip", { ts: undefined }),
  ];
  const byDay = async (table) => activity(new Survey(table, await table.localDate()));
  expect(await withTable(records, { tz: "America/New_York" }, byDay)).toMatchObject([
    { day: "", records: 1, calls: 1 },
    { day: "2026-10-31", calls: 3, judged: 3, notes: 2, trips: 1 },
    { day: "2026-11-01", calls: 1, judged: 1, notes: 0, trips: 0 },
    { day: "2026-11-02", calls: 1, judged: 0, notes: 0, trips: 0 },
  ]);
});

test("past a row group and on parser threads, replay meets each record once and each session in order", () => {
  const SESSIONS = 16_000;
  // Written backwards, with the sessions interleaved. The cap of five holds back each one's last three notes.
  // Nine records a session do not divide a chunk of rows, so its edges fall on every step.
  const records = [8, 7, 6, 5, 4, 3, 2, 1, 0].flatMap((step) =>
    Array.from({ length: SESSIONS }, (_, session) => {
      const fields = { session_id: `s${session}` };
      return step === 0 ? prompt(0, fields) : noteworthy(step, step > 5 ? "silent-cap" : "note", fields);
    }),
  );
  const { replay, told } = reportJson(writeFiles({ "a.jsonl": records }));
  expect(replay.gate).toMatchObject({ judged: 8 * SESSIONS, reproduced: 8 * SESSIONS });
  expect(replay.gate.rows[2]).toMatchObject({ auto: 0.85, notes: 5 * SESSIONS, silent: 3 * SESSIONS, changed: 0 });
  expect(told.per_prompt).toEqual({ prompts: SESSIONS, mean: 5, max: 5 });
});
