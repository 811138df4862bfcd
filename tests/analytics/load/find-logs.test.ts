import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratchDirectory } from "../../support/paths.ts";
import { record, reportOf } from "../../support/records.ts";
import { asLines, reportJson, runReport, writeFiles } from "../../support/run-report.ts";

const skips = (count) => Array.from({ length: count }, (_, index) => record(index, "skip"));
const sources = ({ input }) => input.files.map(({ source, records }) => [source, records]);

test.each([
  'it\'s "quoted".jsonl',
  "run [1].jsonl",
  "a*b?{c}.jsonl",
  "'); DROP TABLE entries; --.jsonl",
  "día 1.jsonl",
])("the path %s is read as it stands", async (name) => {
  const [path] = writeFiles({ [name]: skips(2), "run 1.jsonl": skips(5) });
  expect(sources(await reportOf([path]))).toEqual([[name.replace(".jsonl", ""), 2]]);
});

test("a source is the origin, else the file's name, else the folder of a stock name", async () => {
  const paths = writeFiles({
    "ann.lee.jsonl.gz": gzipSync(asLines(skips(1))),
    "laptop/decisions.jsonl": skips(2),
    "laptop/decisions.20261102T080000000Z-7.jsonl": skips(3),
    "laptop/decisions.1.jsonl": skips(4),
    "server/jev-enator.jsonl": skips(5),
    "decisions-backup.jsonl": skips(6),
    "pooled.jsonl": [record(1, "skip", { origin: "server" })],
    "jose\u0301.jsonl": skips(7),
    "jos\u00e9.ndjson": skips(8),
  });
  const { by_source } = await reportOf(paths);
  const skipped = Object.entries(by_source).map(([name, { overview }]) => [name, overview.gate.skipped]);
  expect(skipped).toEqual([
    ["ann.lee", 1],
    ["decisions-backup", 6],
    ["josé", 15],
    ["laptop", 9],
    ["server", 6],
  ]);
});

test("a folder is read to any depth, without what stands beside the logs", () => {
  const team = scratchDirectory();
  const stray = [{ id: "m1", text: "not a log" }];
  writeFiles(
    {
      "a.jsonl": skips(1),
      "b/decisions.jsonl": skips(2),
      "b/memory.jsonl": stray,
      "b/cassettes/s.jsonl": stray,
      "notes.txt": "hello",
      "stray.jsonl": stray,
    },
    team,
  );
  const { status, stdout, stderr } = runReport([team, "--json"]);
  expect(status).toBe(0);
  expect(sources(JSON.parse(stdout))).toEqual([
    ["a", 1],
    ["b", 2],
    ["stray", 0],
  ]);
  expect(stderr).toContain("stray.jsonl holds no usable record");
});

test("a folder's links are followed once, and a broken link to a log is named", () => {
  const [team, elsewhere] = [scratchDirectory(), scratchDirectory()];
  writeFiles({ "decisions.jsonl": skips(2) }, elsewhere);
  symlinkSync(elsewhere, join(team, "ann"));
  symlinkSync(team, join(team, "loop"));
  expect(sources(reportJson([team]))).toEqual([["ann", 2]]);
  symlinkSync(join(elsewhere, "gone"), join(team, "bo.jsonl"));
  expect(runReport([team])).toMatchObject({ status: 1, stderr: expect.stringContaining("bo.jsonl is a broken link") });
});

test("a pattern that no shell expanded is expanded, relative or absolute", () => {
  const cwd = scratchDirectory();
  writeFiles({ "team/a.jsonl": skips(1), "team/b.jsonl": skips(2), "team/old/c.jsonl": skips(3) }, cwd);
  expect(sources(reportJson(["team/*.jsonl"], { cwd }))).toEqual([
    ["a", 1],
    ["b", 2],
  ]);
  expect(reportJson([join(cwd, "**/*.jsonl")]).input.records).toBe(6);
});

test("stdin is read, plain or gzipped", () => {
  const text = asLines(skips(3));
  for (const input of [text, gzipSync(text)]) expect(sources(reportJson(["-"], { input }))).toEqual([["stdin", 3]]);
});

test("with no argument it reads every jev data directory, or only JEV_DATA_DIR", () => {
  const HOME = scratchDirectory();
  const data = join(HOME, ".claude/plugins/data");
  const copied = skips(2);
  writeFiles(
    {
      "jev/decisions.jsonl": copied,
      "jev-market/decisions.jsonl": [...copied, ...skips(1)],
      "jev-market/decisions.20261101T000000000Z-1.jsonl.gz": gzipSync(asLines(skips(4))),
      "jev-market/labels.jsonl": [],
      "jevons/decisions.jsonl": skips(50),
    },
    data,
  );
  expect(reportJson([], { env: { HOME } }).input).toMatchObject({ records: 7, duplicates: 2 });
  expect(reportJson([], { env: { HOME, JEV_DATA_DIR: join(data, "jevons") } }).input.records).toBe(50);
});

test.each([
  ["missing.jsonl", "missing.jsonl does not exist"],
  ["*.jsonl", "No log file matches *.jsonl"],
])("%s is an error", (argument, message) => {
  const { status, stderr } = runReport([argument], { cwd: scratchDirectory() });
  expect(status).toBe(1);
  expect(stderr).toContain(message);
});
