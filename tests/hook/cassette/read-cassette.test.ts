import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replayCassette } from "../../../analytics/offline/cassettes/replay-cassette.ts";
import { compareRecordings } from "../../../analytics/offline/drift/compare-recordings.ts";
import { formatCassette } from "../../../hook/cassette/format-entry.ts";
import { type Cassette, CassetteError, parseCassette, readCassette } from "../../../hook/cassette/read-cassette.ts";
import { projectRoot } from "../../support/paths.ts";
import { asLines, writeFiles } from "../../support/run-report.ts";

const STORED = join(projectRoot, "tests/stored-formats/cassette-v1.jsonl");
const text = readFileSync(STORED, "utf8");
const parse = (content) => parseCassette(Buffer.from(content), "c.jsonl");
const clean = parse(text);

test("a version-1 cassette opens, and what rules alone decided still replays", async () => {
  expect(clean.entries.map((entry) => entry.decisions?.[0]?.decision ?? entry.tool)).toEqual([
    "trip-repeat",
    "reissue",
    "skip",
    "note",
    "error",
    "jev_evaluate",
  ]);
  expect(clean.entries[3].exchanges[0].reply.answers.credential_exposure.noul).toBe(0.95);
  expect(compareRecordings(clean, clean.entries)).toMatchObject({ compared: 2, drifted: [] });
  // A later release may ask other questions, which is a miss and no fault of the format.
  const { replay } = await replayCassette(clean, {});
  expect(replay).toMatchObject({ events: 5, tool_calls: 1, changed: 0 });
  expect(replay.differences.filter(({ line, miss }) => line <= 3 && miss)).toEqual([]);
});

test("writing what was read gives the same bytes", () => {
  expect(formatCassette(clean.entries)).toBe(text);
});

test.each([
  ["CRLF", text.replaceAll("\n", "\r\n")],
  ["a byte-order mark", `\ufeff${text}`],
  ["no last line end", text.trimEnd()],
  ["blank lines and indents", text.replaceAll("\n", "\n\n  ")],
  ["two copies joined, each with a mark", `\ufeff${text}\ufeff${text}`],
])("a file with %s reads the same", (_, content) => {
  expect(parse(content).entries).toEqual(clean.entries);
  expect(parse(content).tornLine).toBeUndefined();
});

test.each([
  ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le"), "c.jsonl:1: it is not UTF-8"],
  ["Latin-1", Buffer.from(text.replace("git", "g\xe9t"), "latin1"), "c.jsonl:2: it is not UTF-8"],
  ["a conflict", `<<<<<<< HEAD\n${text}`, "c.jsonl:1: it marks a merge conflict"],
  ["a torn line in the middle", text.replace("}\n", "\n"), "c.jsonl:1: it is not one whole JSON object"],
  ["a log's line", `${text}{"v":1,"decision":"skip"}\n`, "c.jsonl:10: it is no line of a cassette"],
  [
    "a later version",
    text.replace('"cassette":1', '"cassette":3'),
    "version 3, and this release reads versions 1 and 2",
  ],
  ["a wrong type", text.replace('"steps":[', '"steps":[1,'), 'c.jsonl:2: its "steps" is missing or malformed'],
  ["no questions", text.replace(/^.*"questions".*\n/m, ""), "c.jsonl:5: no line gives its wording"],
  ["no defaults", text.replace(/^.*\n/, ""), "c.jsonl:1: no line gives its defaults"],
  ["deep nesting", `${"[".repeat(100_000)}\n`, "nests deeper than 128 levels"],
])("a file with %s is refused by name", (_, content, message) => {
  expect(() => parse(content)).toThrow(message);
});

test("a file past the size limit is refused unread", () => {
  const [path] = writeFiles({ "huge.jsonl": text });
  truncateSync(path, 256 * 2 ** 20 + 1);
  expect(() => readCassette(path)).toThrow("larger than 256 MB");
});

describe("whatever the damage, a cassette is refused by line, or replays, compares and saves without a crash", () => {
  async function survives(content) {
    let cassette: Cassette;
    try {
      cassette = parse(content);
    } catch (error) {
      expect(error).toBeInstanceOf(CassetteError);
      expect(error.message).toMatch(/^c\.jsonl:\d+: /);
      return;
    }
    const { accept } = await replayCassette(cassette, {});
    compareRecordings(cassette, clean.entries);
    expect(parse(formatCassette(accept())).entries).toHaveLength(cassette.entries.length);
  }

  test("bytes cut out and put in", () => {
    const bytes = Buffer.from(text);
    const splice = (at, length, put) => Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + length)]);
    const cut = fc.oneof(fc.nat(8), fc.nat(bytes.length));
    return fc.assert(
      fc.asyncProperty(fc.nat(bytes.length), cut, fc.uint8Array({ maxLength: 3 }), (...edit) =>
        survives(splice(...edit)),
      ),
      { numRuns: 300 },
    );
  });

  test("any member replaced by any value", () => {
    const linesOf = () =>
      text
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line));
    const placesIn = (value) =>
      typeof value === "object" && value !== null
        ? Object.keys(value).flatMap((name) => [[value, name], ...placesIn(value[name])])
        : [];
    const odd = fc.constantFrom(undefined, null, [], {}, "", -1, 1e308, "__proto__", [null]);
    const place = fc.nat(placesIn(linesOf()).length - 1);
    return fc.assert(
      fc.asyncProperty(fc.noBias(place), fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })), (index, value) => {
        const lines = linesOf();
        const [holder, name] = placesIn(lines)[index];
        holder[name] = value;
        return survives(asLines(lines));
      }),
      { numRuns: 600 },
    );
  });
});
