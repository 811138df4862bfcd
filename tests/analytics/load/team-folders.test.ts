import { execFileSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { loadLogs } from "../../../analytics/load/load-logs.ts";
import { nameSources } from "../../../analytics/load/name-sources.ts";
import { scratchDirectory } from "../../support/paths.ts";
import { record } from "../../support/records.ts";
import { asLines, reportJson, writeFiles } from "../../support/run-report.ts";

const skips = (count) => Array.from({ length: count }, (_, index) => record(index, "skip"));

async function inputOf(paths, options) {
  const warnings = [];
  const { table, input } = await loadLogs(paths, { onWarning: (message) => warnings.push(message), ...options });
  await table.close();
  return { ...input, warnings };
}

test.each([
  { "ann/jev/decisions.jsonl": "ann", "ann/jev/decisions.1.jsonl": "ann", "bob/jev/decisions.jsonl": "bob" },
  { "ann/.claude/jev/decisions.jsonl": "ann", "bob/.claude/plugins/data/jev-market/decisions.jsonl": "bob" },
  { "ann/log.jsonl": "ann", "bob/log.jsonl": "bob", "cy.jsonl": "cy" },
  { "ann/laptop/decisions.jsonl": "ann", "bob/laptop/decisions.jsonl": "bob" },
  { "ann/1/out.json": "ann/1", "ann/2/out.json": "ann/2", "bob/1/out.json": "bob" },
  { "w1/ann.jsonl": "w1/ann", "w1/bob.jsonl": "w1/bob", "w2/ann.jsonl": "w2/ann", "w2/bob.jsonl": "w2/bob" },
  { "ann.jsonl": "ann", "ann.jsonl.gz": "ann", "ann/decisions.jsonl": "ann" },
  { "data/decisions.jsonl": "data", "jev-core/decisions.jsonl": "jev-core", "web/decisions.jsonl": "web" },
  { "me/.claude/jev/decisions.jsonl": "jev", "me/.claude/plugins/data/jev/decisions.jsonl": "jev" },
])("sources are named by what differs: %j", (sources) => {
  expect(nameSources(Object.keys(sources).map((path) => `/team/${path}`))).toEqual(Object.values(sources));
});

test("a folder's logs are found under other endings and encodings, and its other files are left alone", async () => {
  const team = scratchDirectory();
  const utf16 = () => Buffer.from(`\ufeff${asLines(skips(2))}`, "utf16le");
  const logs = { "a.json": skips(2), "b.jsonl.txt": skips(2), "c.log": skips(2), "d.gz": gzipSync(asLines(skips(2))) };
  writeFiles({ ...logs, "e.txt": utf16(), "f.jsonl": utf16().swap16() }, team);
  writeFiles({ "policy.json": '{\n  "gate": "strict"\n}', "notes.txt": 'the "decision": later' }, team);
  const { files, warnings, damaged } = await inputOf([team]);
  expect(files.map(({ source, records }) => source + records)).toEqual(["a2", "b2", "c2", "d2", "e2", "f2"]);
  expect([warnings, damaged]).toEqual([[], 0]);
});

function tarOf(files) {
  const folder = scratchDirectory();
  writeFiles(files, folder);
  return execFileSync("tar", ["-cf", "-", "-C", folder, ...Object.keys(files)]);
}

test.each([
  ["logs.tar.gz", "a tar archive", () => gzipSync(tarOf({ "a.jsonl": skips(3), "b.jsonl": skips(3) }))],
  ["logs.tar", "a tar archive", () => tarOf({ "a.jsonl": skips(3) })],
  ["logs.zip", "a zip archive", () => `PK\x03\x04\x14\0a.jsonl${asLines(skips(3))}`],
  [
    "pretty.jsonl",
    "`jq -c .`",
    () =>
      skips(2)
        .map((one) => JSON.stringify(one, null, 2))
        .join("\n"),
  ],
  [
    "array.json",
    "`jq -c '.[]'`",
    () =>
      `[\n${skips(2)
        .map((one) => JSON.stringify(one))
        .join(",\n")}\n]`,
  ],
])("%s is refused by name, and pointed out in a folder", async (name, cause, content) => {
  const team = scratchDirectory();
  const [path] = writeFiles({ [name]: content(), "good.jsonl": skips(1) }, team);
  await expect(inputOf([path])).rejects.toThrow(cause);
  const { records, warnings } = await inputOf([team]);
  expect(records).toBe(1);
  expect(warnings).toEqual([expect.stringContaining(cause)]);
  expect(warnings[0]).toContain(name);
});

describe("what follows gzip data costs none of its records", () => {
  test.each([5, 30_000])("after %i", async (count) => {
    const zipped = gzipSync(asLines(skips(count)));
    const [appended, noted] = [asLines(skips(2)), "sent by mail\n"].map((text) =>
      Buffer.concat([zipped, Buffer.from(text)]),
    );
    expect(await inputOf(writeFiles({ "a.jsonl.gz": appended }))).toMatchObject({
      records: count + 2,
      damaged: 0,
      duplicates: 0,
    });
    expect(reportJson(["-"], { input: noted }).input).toMatchObject({ records: count, damaged: 1, duplicates: 0 });
  });

  test("nor does a wrong checksum", async () => {
    const zipped = gzipSync(asLines(skips(50)));
    zipped[zipped.length - 6] ^= 1;
    expect(await inputOf(writeFiles({ "a.jsonl.gz": zipped }))).toMatchObject({ records: 50, damaged: 1 });
  });
});

describe("while the first file is read", () => {
  function during(change) {
    const folder = scratchDirectory();
    const [, live] = writeFiles({ "decisions.1.jsonl": skips(2), "decisions.jsonl": skips(3) }, folder);
    let isDone = false;
    const onProgress = () => {
      if (!isDone) change(live, folder);
      isDone = true;
    };
    return inputOf([folder], { onProgress });
  }

  test.each([{}, { "decisions.jsonl": skips(1) }])("a rotation loses nothing", async (next) => {
    const { records } = await during((live, folder) => {
      renameSync(live, join(folder, "decisions.2.jsonl"));
      writeFiles(next, folder);
    });
    expect(records).toBe(5);
  });

  test("a removal is named", async () => {
    await expect(during((live) => rmSync(live))).rejects.toThrow("decisions.jsonl was moved or removed");
  });
});
