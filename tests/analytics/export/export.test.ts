import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, watch } from "node:fs";
import { join } from "node:path";
import { tableFromIPC } from "apache-arrow";
import { expect, test } from "vitest";
import { writeLog } from "../../../fixtures/generator/write-log.ts";
import { bundle, scratchDirectory } from "../../support/paths.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";
import { figuresOf, mixedTeam } from "../redact/mixed-team.ts";

function exported(logs, name, ...flags) {
  const output = join(scratchDirectory(), name);
  const { status, stderr } = runReport(["export", ...logs, "-o", output, ...flags]);
  expect(status, stderr).toBe(0);
  return output;
}
const rowsOf = (...logs) => reportJson(["sql", "FROM decisions ORDER BY id", ...logs]);

/** A Parquet file as another release or another tool would write it. */
function rewritten(logs, query, options = "") {
  const path = join(scratchDirectory(), "other.parquet");
  reportJson(["sql", `COPY (${query}) TO '${path}' (FORMAT parquet ${options})`, ...logs]);
  return path;
}

test.each([["it's [1].parquet"], ["all.jsonl"], ["lake", "--partition"]])("%s loads back whole", (name, ...flags) => {
  const logs = writeFiles(mixedTeam());
  const output = exported(logs, name, ...flags);
  const report = (paths) => figuresOf([...paths, "--by-source", "--with-text"]);
  expect(report([output])).toEqual(report(logs));
  expect(rowsOf(output)).toEqual(rowsOf(...logs));
  expect(statSync(output).mode & 0o077).toBe(0);
});

test("a log that several threads share keeps its order in every format", () => {
  const ids = Array.from({ length: 160_000 }, (_, place) => place.toString(16).padStart(24, "0"));
  const padding = " ".repeat(20);
  const lines = ids.map((id) => `{"v":1,"id":"${id}","check":"gate",${padding}"decision":"skip"}\n`);
  const logs = writeFiles({ "long.jsonl": lines.join("") });
  const idsIn = (path) => readFileSync(path, "utf8").match(/[0-9a-f]{24}/g);
  const misplaced = (found) => ids.filter((id, place) => found[place] !== id).length;
  expect(misplaced(idsIn(exported([exported(logs, "all.parquet")], "all.jsonl")))).toBe(0);
  expect(misplaced(idsIn(exported(logs, "all.csv")))).toBe(0);
  expect(
    misplaced(
      tableFromIPC(readFileSync(exported(logs, "all.arrow")))
        .getChild("id")
        .toArray(),
    ),
  ).toBe(0);
}, 120_000);

test("partitions are local days and any source's name", () => {
  const origins = ["../up", "Amy", "amy", "NULL", "a=b %41", "長".repeat(90)];
  const records = origins.map((origin) => ({ v: 1, origin, ts: "2026-03-02T23:30:00Z", decision: "skip" }));
  const logs = writeFiles({ "undated.jsonl": [...records, { v: 1, decision: "skip" }] });
  const lake = exported(logs, "lake", "--partition", "--tz", "Asia/Tokyo");
  expect(readdirSync(lake)).toEqual(["day=2026-03-03", "day=__HIVE_DEFAULT_PARTITION__"]);
  expect(new Set(readdirSync(join(lake, "day=2026-03-03")).map((name) => name.toLowerCase())).size).toBe(6);
  expect(rowsOf(lake)).toEqual(rowsOf(...logs));
});

test("Parquet from an older or a newer release opens, alone and together", () => {
  const logs = writeFiles({ "amy.jsonl": mixedTeam()["amy.jsonl"] });
  const newer = "SELECT 1 AS later, * REPLACE (struct_insert(signals, later := 0.5) AS signals) FROM decisions";
  const older = `SELECT * EXCLUDE (cwd, tokens_offered) REPLACE ({injection: signals.injection} AS signals,
    MAP {'destructive': signals.destructive} AS other_signals) FROM decisions`;
  const [newFile, oldFile] = [rewritten(logs, newer), rewritten(logs, older)];
  const raw = figuresOf(logs);
  expect(figuresOf([newFile, oldFile, newFile]).overview).toEqual(raw.overview);
  expect(figuresOf([oldFile]).signals.destructive).toEqual(raw.signals.destructive);
});

test("a number that another engine wrote as NaN is absent", () => {
  const logs = writeFiles(mixedTeam());
  const withMissing = (missing) => {
    const signals = `if(signals IS NULL, NULL, struct_update(signals, in_scope := ${missing}))`;
    const others = missing === "NULL::DOUBLE" ? "NULL" : `MAP {'later': ${missing}}`;
    const numbers = ["latency_ms", "input_tokens"].map((name) => `coalesce(${name}, ${missing}) AS ${name}`);
    return rewritten(
      logs,
      `SELECT * REPLACE (${signals} AS signals, ${others} AS other_signals, ${numbers}) FROM decisions`,
    );
  };
  const asNaN = withMissing("'NaN'::DOUBLE");
  expect(figuresOf([asNaN])).toEqual(figuresOf([withMissing("NULL::DOUBLE")]));
  expect(runReport(["why", "20", "trips", asNaN]).status).toBe(0);
});

test("a foreign, damaged, cut-off or too new Parquet file is refused by name", () => {
  const good = exported(["--demo"], "good.parquet");
  const [cut] = writeFiles({ "cut.parquet": readFileSync(good).subarray(0, 999) });
  const [holed] = writeFiles({ "holed.parquet": readFileSync(good).fill(0xff, 4, 2000) });
  const causes = [
    [holed, "not a whole Parquet file"],
    [rewritten([], "SELECT 1 AS id"), "has no column ts"],
    [rewritten([], "FROM decisions", ", KV_METADATA {jev_report_version: '2'}"), "Upgrade"],
    [cut, "not a whole Parquet file"],
  ];
  for (const [path, cause] of causes) {
    const { status, stderr } = runReport([good, path]);
    expect([status, stderr.includes(path), stderr]).toEqual([1, true, expect.stringContaining(cause)]);
  }
});

test("the Arrow file opens in apache-arrow with the table's values", () => {
  const logs = writeFiles(mixedTeam());
  const table = tableFromIPC(readFileSync(exported(logs, "all.arrow")));
  const plain = (value) => (typeof value === "bigint" ? Number(value) : (value ?? undefined));
  const comparable = (rows) => JSON.parse(JSON.stringify(rows, (_, value) => plain(value)));
  const rows = table.toArray().map((row) => ({ ...row.toJSON(), ts: row.ts && new Date(row.ts).toISOString() }));
  expect(comparable(rows.sort((left, right) => (left.id < right.id ? -1 : 1)))).toEqual(comparable(rowsOf(...logs)));
  const empty = tableFromIPC(readFileSync(exported([], "none.arrow")));
  expect([empty.numRows, empty.numCols]).toEqual([0, table.numCols]);
});

test("CSV is flat, and no cell starts a formula", () => {
  const gate = { v: 1, check: "gate", signals: { destructive: 0.5 }, latency_ms: -1 };
  const logs = writeFiles({ "a.jsonl": ["=1+1", " @x", "-2", "a;=b"].map((subject) => ({ ...gate, subject })) });
  const csv = readFileSync(exported(logs, "a.csv"), "utf8");
  expect(csv).toContain(",signals.destructive,");
  for (const cell of [`"'=1+1"`, `"' @x"`, `"'-2"`, '"a;=b"', "-1.0"]) expect(csv).toContain(`,${cell},`);
});

test("Ctrl-C leaves nothing behind", async () => {
  const [log, folder] = [join(scratchDirectory(), "log.jsonl"), scratchDirectory()];
  writeLog(log, { seed: 1, records: 20_000 });
  const watcher = watch(folder);
  const child = spawn(process.execPath, [bundle("report"), "export", log, "-o", join(folder, "a.arrow")], { env: {} });
  await once(watcher, "change");
  watcher.close();
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  expect(readdirSync(folder)).toEqual([]);
});
