import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { noteworthy, record, reportOf } from "../../support/records.ts";
import { asLines, reportJson, runReport, writeFiles } from "../../support/run-report.ts";

const line = (fields) => JSON.stringify(noteworthy(1, "note", fields));
const between = (middle) => `${line()}\n\n${middle}\n${line()}\n`;

describe("a damaged line is left out, and reported by file and line", () => {
  test.each([
    ["a torn line", line().slice(0, 60), "cut off"],
    ["a torn line with the next record stuck to it", line().slice(0, 60) + line(), "not valid JSON"],
    ["junk after an object", `${line()} oops`, "other text after it"],
    ["two objects", line() + line(), "not valid JSON"],
    ["an array", "[1, 2]", "not a JSON object"],
    ["null", "null", "not a JSON object"],
    ["zeros from a crash", "\0\0\0\0", "zero bytes"],
    ["an object of no known format", '{"hello": 1}', "no record of jev"],
    ["a number as text", line({ latency_ms: "412" }), '"latency_ms" is not a number'],
    ["a number too large for a double", line({ seq: 1 }).replace('"seq":1', '"seq":1e999'), '"seq" is not a number'],
    ["text as a number", line({ session_id: 7 }), '"session_id" is not text'],
    ["a decision that is a list", line({ decision: ["note"] }), '"decision" is not text'],
    ["private text that is an object", line({ subject: {} }), '"subject" is not text'],
    ["a flag as text", line({ memo: "true" }), '"memo" is not true or false'],
    ["a score as text", line({ signals: { destructive: "0.9" } }), '"signals.destructive" is not a number'],
    ["signals as a list", line({ signals: [0.9] }), '"signals" is not an object'],
    ["a threshold as text", line({ thresholds: { auto: "high" } }), '"thresholds.auto" is not a number'],
    ["a policy flag as a number", line({ policy: { ignore_scope: 1 } }), '"policy.ignore_scope" is not true or false'],
    ["firm as text", line({ firm: "wide" }), '"firm" is not a list of text'],
    ["a time as a number", line({ ts: 1793606400 }), '"ts" is not a time'],
    ["a day that does not exist", line({ ts: "2026-02-31T08:00:00.000Z" }), '"ts" is not a time'],
    ["an ambiguous date", line({ ts: "01/02/2026 08:00" }), "year first"],
    ["a version as text", line({ v: "1" }), '"v" is not the number 1'],
    ["a line past the limit", line({ subject: "x".repeat(9 * 2 ** 20) }), "limit of 8 MB"],
    ["nesting past the limit", `{"decision":"allow","x":${"[".repeat(1e5)}${"]".repeat(1e5)}}`, "nested more than 64"],
  ])("%s", async (_, damaged, reason) => {
    const { input, told, signals } = await reportOf(writeFiles({ "a.jsonl": between(damaged) }));
    expect(input).toMatchObject({ records: 2, damaged: 1 });
    expect(input.files[0].damage).toEqual([{ line: 3, reason: expect.stringContaining(reason) }]);
    expect(told.notes).toBe(2);
    expect(signals.credential_exposure.note[18]).toBe(2);
  });

  test("a damaged line leaves none of its numbers to the next record", async () => {
    const damaged = line({ latency_ms: 900, input_tokens: 5, memo: "yes" });
    const { overview } = await reportOf(writeFiles({ "a.jsonl": `${damaged}\n${JSON.stringify(record(2, "skip"))}` }));
    expect(overview).toMatchObject({ input_tokens: 0, latency_ms: { n: 0 } });
  });

  test("the command warns on stderr, goes on, and never quotes the line", () => {
    const [path] = writeFiles({ "a.jsonl": between('{"subject": "my-private-words" oops}') });
    const { status, stdout, stderr } = runReport([path, "--json"]);
    expect(status).toBe(0);
    expect(stderr).toContain(`${path}:3:`);
    expect(stdout + stderr).not.toContain("private-words");
  });

  test("line numbers stay exact across chunks and threads", () => {
    const lines = Array.from(generateLog({ seed: 1, records: 30_000 }), (each) => JSON.stringify(each));
    const damaged = [1, 1777, 15_000, 29_999, 30_000];
    for (const number of damaged) lines[number - 1] = lines[number - 1].slice(0, -9);
    const text = lines.join("\r\n");
    const paths = writeFiles({ "a.jsonl": text, "b.jsonl.gz": gzipSync(text, { level: 1 }) });
    const { input, replay } = reportJson(paths);
    expect(input).toMatchObject({ records: 29_995, duplicates: 29_995, damaged: 10 });
    for (const file of input.files) expect(file.damage.map((each) => each.line)).toEqual(damaged);
    expect(replay.gate.judged - replay.gate.reproduced).toBeLessThan(3);
  });

  test("a gzip file that breaks off keeps what came before", async () => {
    const whole = gzipSync(asLines([...generateLog({ seed: 1, records: 2000 })]));
    const { input } = await reportOf(writeFiles({ "a.jsonl.gz": whole.subarray(0, whole.length / 2) }));
    expect(input.records).toBeGreaterThan(900);
    expect(input.files[0].damage).toEqual([{ line: input.records + 1, reason: expect.stringContaining("gzip") }]);
  });

  test("every line that is not blank is counted somewhere", async () => {
    const samples = [...generateLog({ seed: 2, records: 40 }), { hook: "gate", scores: {} }, { lens: "stop", at: 1 }];
    const known = [...new Set([...samples.flatMap(Object.keys), "usage", "jevUsage", "cwd", "event_id", "verdict"])];
    const changed = fc
      .tuple(fc.constantFrom(...samples), fc.constantFrom(...known), fc.jsonValue({ maxDepth: 2 }), fc.boolean())
      .filter(([, field]) => field !== "v")
      .map(([sample, field, value, foreign]) =>
        JSON.stringify({ ...sample, [field]: value, ...(foreign && { v: undefined, id: undefined }) }),
      );
    const cut = fc.tuple(changed, fc.nat(700), fc.string()).map(([text, at, junk]) => text.slice(0, at) + junk);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(changed, cut), { minLength: 300, maxLength: 400 }), async (lines) => {
        const { input } = await reportOf(writeFiles({ "a.jsonl": [line(), ...lines].join("\n") }), { withText: true });
        const counted = input.records + input.duplicates + input.damaged + input.ignored;
        expect(counted).toBe(1 + lines.filter((text) => text.trim()).length);
      }),
      { numRuns: 12 },
    );
  });
});

describe("a log as people and editors save it gives the clean log's figures", () => {
  const records = [...generateLog({ seed: 3, records: 300 })];
  const clean = asLines(records);
  const each = (change) => asLines(records.map(change));
  const reversed = (value) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, member]) => [key, reversed(member)])
            .reverse(),
        )
      : value;
  const inIndia = (ts) => `${new Date(Date.parse(ts) + 5.5 * 3_600_000).toISOString().slice(0, -1)}+05:30`;

  test.each([
    ["a byte-order mark", `\ufeff${clean}`],
    ["a byte-order mark where two files were joined", clean.replace("\n", "\n\ufeff")],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR alone", clean.replaceAll("\n", "\r")],
    ["blank and indented lines", `\n \n${clean.replaceAll("\n", " \n\t\n  ")}`],
    ["no last line end", clean.trimEnd()],
    [
      "spaces after commas and colons",
      records.map((one) => JSON.stringify(one, null, 1).replaceAll("\n", "")).join("\n"),
    ],
    ["another key order", each(reversed)],
    ["unknown fields", each((one) => ({ later: { a: [1] }, ...one, policy: { ...one.policy, later: [] } }))],
    ["nulls for absent fields", each((one) => ({ rule: null, signals: null, memo: null, latency_ms: null, ...one }))],
    ["false for an absent flag", each((one) => ({ memo: false, observed: false, ...one }))],
    ["a lone surrogate", each((one) => ({ ...one, subject: "cut \ud83d", affirmation: "\udc00", project: "p\ud83d" }))],
    [
      "Latin-1 bytes in text",
      Buffer.from(
        each((one) => ({ ...one, subject: "café", emitted: undefined, request: undefined })),
        "latin1",
      ),
    ],
    ["times with an offset", each((one) => ({ ...one, ts: inIndia(one.ts) }))],
    [
      "times with a space and microseconds",
      each((one) => ({ ...one, ts: one.ts.replace("T", " ").replace("Z", "000") })),
    ],
    ["gzip under a plain name", gzipSync(clean)],
    ["two gzip members", Buffer.concat([gzipSync(clean.slice(0, 5000)), gzipSync(clean.slice(5000))])],
  ])("%s", async (_, content) => {
    const [saved, expected] = await Promise.all(
      [content, clean].map((text) => reportOf(writeFiles({ "a.jsonl": text }))),
    );
    expect(saved.input).toMatchObject({ records: 300, damaged: 0 });
    expect({ ...saved, input: 0 }).toEqual({ ...expected, input: 0 });
  });

  test("an unknown decision is a record, and is pointed out", async () => {
    const { input, findings } = await reportOf(writeFiles({ "a.jsonl": [record(1, "from-a-later-release")] }));
    expect(input).toMatchObject({ records: 1, damaged: 0 });
    expect(findings.map(({ id }) => id)).toEqual(["unrecognised"]);
  });
});

describe("a file of nothing but damage is refused, with the reason", () => {
  const records = [record(1, "skip"), record(2, "skip")];

  test.each([
    ["UTF-16 with no byte-order mark", Buffer.from(asLines(records), "utf16le"), "UTF-16"],
    ["one indented JSON array", JSON.stringify(records, null, 2), "a JSON array"],
    ["a spreadsheet", "ts,decision\n2026-11-02,skip\n", "not a JSON object"],
    ["a newer version", [...records, record(3, "skip", { v: 2 })], "line 3, has log version 2"],
  ])("%s", (_, content, cause) => {
    const { status, stdout, stderr } = runReport(writeFiles({ "good.jsonl": records, "bad.jsonl": content }));
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/^jev-report: .*bad\.jsonl.*\n$/);
    expect(stderr).toContain(cause);
  });

  test("an empty file is an empty log, with the shape of a full one", () => {
    const [empty, full] = writeFiles({ "empty.jsonl": "", "full.jsonl": records });
    expect(runReport([empty]).stdout).toContain("claude plugin install");
    const report = reportJson([empty]);
    expect(report.overview.latency_ms).toEqual({ n: 0, p50: null, p95: null });
    expect(report.told.per_prompt).toEqual({ prompts: 0, mean: null, max: null });
    expect(report.signals.blast_radius.note).toEqual(new Array(12).fill(0));
    expect(Object.keys(report)).toEqual(Object.keys(reportJson([full])));
  });
});
