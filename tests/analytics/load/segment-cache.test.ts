import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { scratchDirectory } from "../../support/paths.ts";
import { asLines, reportJson, runReport, writeFiles } from "../../support/run-report.ts";

const RECORDS = [...generateLog({ seed: 4, records: 900, riskiness: 8 })];
const REPORT = ["--by-source", "--with-text"];

/** Two segments that overlap, one with damage, and the live log. */
function dataDirectory() {
  const folder = scratchDirectory();
  const paths = writeFiles(
    {
      "decisions.20260302T090000000Z-1.jsonl.gz": gzipSync(
        `${asLines(RECORDS.slice(0, 400))}{"v":1,"id":7}\nnot JSON\n`,
      ),
      "decisions.20260302T100000000Z-1.jsonl": RECORDS.slice(350, 700),
      "decisions.jsonl": RECORDS.slice(690),
    },
    folder,
  );
  const cache = join(folder, ".cache");
  return {
    folder,
    paths,
    cache,
    cached: () => readdirSync(cache).map((name) => join(cache, name)),
    own: (...args) => reportJson(args, { env: { JEV_DATA_DIR: folder } }),
    /** The same folder when it is not the user's own, so that every line is parsed. */
    parsed: (...args) => reportJson([...args, folder]),
  };
}

test("each segment is cached once and privately, and every command answers as it does from the text", () => {
  const { folder, cache, cached, own, parsed } = dataDirectory();
  const expected = parsed(...REPORT);
  expect(expected.input).toMatchObject({ records: 900, duplicates: 60, damaged: 2 });
  expect(readdirSync(folder)).not.toContain(".cache");
  expect(own(...REPORT)).toEqual(expected);
  const written = () => cached().map((path) => [statSync(path).mode & 0o777, statSync(path).ctimeMs]);
  const before = written();
  expect([statSync(cache).mode & 0o777, ...before.map(([mode]) => mode)]).toEqual([0o700, 0o600, 0o600]);
  const commands = [REPORT, ["--since", RECORDS[500].ts], ["why", "50"], ["sql", "FROM decisions ORDER BY id"]];
  // A next step repeats the logs that were named.
  const unnamed = (json) => JSON.parse(JSON.stringify(json).replaceAll(' <the same logs>"', '"'));
  for (const args of commands) expect(own(...args), args[0]).toEqual(unnamed(parsed(...args)));
  expect(written()).toEqual(before);
});

test("a deleted segment stops counting, and its cache goes", () => {
  const { paths, cached, own } = dataDirectory();
  own();
  rmSync(paths[0]);
  expect(own().input).toMatchObject({ records: 550, duplicates: 10, damaged: 0 });
  expect(cached()).toEqual([expect.stringContaining("T100000000Z")]);
});

test("a segment that grows, or is edited with its size and time kept, is read again", () => {
  const { paths, cached, own, parsed } = dataDirectory();
  own();
  appendFileSync(paths[1], asLines([{ ...RECORDS[0], id: "late" }]));
  utimesSync(paths[1], 1, 1);
  expect(own().input.records).toBe(901);
  writeFileSync(paths[1], readFileSync(paths[1], "utf8").replaceAll('"skip"', '"trip"'));
  utimesSync(paths[1], 1, 1);
  expect(own()).toEqual(parsed());
  expect(cached()).toHaveLength(2);
});

test.each([
  ["has a changed byte", ([path]) => writeFileSync(path, readFileSync(path).fill(0xff, 5000, 5001))],
  ["is cut short", ([path]) => writeFileSync(path, readFileSync(path).subarray(0, 999))],
  ["holds another segment's records", ([path, other]) => copyFileSync(other, path)],
])("a cache file that %s is replaced", (_, spoil) => {
  const { cached, own } = dataDirectory();
  const expected = own(...REPORT);
  spoil(cached());
  const spoiled = readFileSync(cached()[0]);
  expect(own(...REPORT)).toEqual(expected);
  expect(readFileSync(cached()[0]).equals(spoiled)).toBe(false);
});

test("where no cache can be written, the report is the same and says nothing of it", () => {
  const { folder, cache } = dataDirectory();
  writeFileSync(cache, "");
  const [own, parsed] = [runReport(["--json"], { env: { JEV_DATA_DIR: folder } }), runReport(["--json", folder])];
  expect([own.status, own.stdout, own.stderr]).toEqual([0, parsed.stdout, parsed.stderr]);
});

test("a link in the cache's place is not followed", () => {
  const { cache, own } = dataDirectory();
  const [target, name] = [scratchDirectory(), "decisions.other.0a.parquet"];
  writeFileSync(join(target, name), "");
  chmodSync(target, 0o755);
  symlinkSync(target, cache);
  expect(own().input.records).toBe(900);
  expect([statSync(target).mode & 0o777, readdirSync(target)]).toEqual([0o755, [name]]);
});
