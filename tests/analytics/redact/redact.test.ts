import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { leakedSecrets, MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";
import { bundle, hasOutsideData, outsideData, scratchDirectory } from "../../support/paths.ts";
import { runReport, writeFiles } from "../../support/run-report.ts";
import { figuresOf, mixedTeam } from "./mixed-team.ts";

function redacted(args, HOME = scratchDirectory()) {
  const { status, stdout, stderr } = runReport(["redact", ...args], { env: { HOME } });
  expect(status, stderr).toBe(0);
  return stdout;
}
const recordsOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const saved = (text, name = "shared.jsonl") => writeFiles({ [name]: text });

test("a redacted log of every format gives the same report, and counts once beside the raw one", () => {
  const raw = writeFiles(mixedTeam());
  const pooled = saved(Object.values(mixedTeam()).flat(), "amy.jsonl");
  const HOME = scratchDirectory();
  const shared = saved(redacted([...pooled, "--as", "amy"], HOME));
  expect(figuresOf([...shared, "--by-source"])).toEqual(figuresOf([...pooled, "--by-source"]));
  expect(figuresOf([...raw, ...shared], { env: { HOME } })).toEqual(figuresOf(raw));
});

test.skipIf(!hasOutsideData)("other tools' real logs keep their figures", () => {
  for (const name of ["jevwire-real", "jevwire-shapes", "jev-enator-shapes", "jev-usher-shapes", "marginal"]) {
    const raw = outsideData(`logs/${name}.jsonl`);
    expect(figuresOf(saved(redacted([raw]))), name).toEqual(figuresOf([raw]));
  }
});

test("unknown names keep their effect under a pseudonym", () => {
  const gate = { v: 1, check: "gate", signals: { destructive: 0.9 }, model: "acme", questions: "acme" };
  const raw = saved([
    { ...gate, id: "1", decision: "silent-acme", policy: { mode: "acme" } },
    { ...gate, id: "2", decision: "allow", suppressed: "acme" },
    { ...gate, id: "3", decision: "note", firm: ["acme"] },
    { v: 1, id: "4", check: "gate", decision: "trip", rule: "acme", source: "acme" },
    { v: 1, id: "5", check: "acme", decision: "error", error_kind: "acme", input_tokens: 5 },
  ]);
  const shared = redacted(raw);
  const { model } = recordsOf(shared)[0];
  expect(model).toMatch(/^name-[0-9a-f]{10}$/);
  expect(JSON.parse(JSON.stringify(figuresOf(saved(shared))).replaceAll(model, "acme"))).toEqual(figuresOf(raw));
});

test("text planted in any field, key or file name never comes out", () => {
  const planted = fc.string({ unit: "binary", maxLength: 6 }).map((text) => `PLANTED${text}`);
  const bases = Object.values(mixedTeam()).flatMap((records) => records.slice(0, 12));
  const names = `id origin imported_from project event check decision tool_name subagent suppressed source rule channel
    marker_check model questions error_kind session_id tool_use_id fingerprint trip_id subject emitted request
    affirmation prefilter error cwd hook tool verdict command path state_head lens run_id event_id semantic_key`.split(
    /\s+/,
  );
  const line = fc
    .tuple(fc.constantFrom(...bases), fc.subarray(names), planted, fc.constantFrom("", "silent-", "mcp__", "jev-1.1"))
    .map(([base, fields, text, lead]) => ({
      ...base,
      ...Object.fromEntries(fields.map((name) => [name, lead + text])),
      [text]: text,
      ...{ firm: [text], reasons: [text], flagged: [text], scores: base.scores && { [text]: { [text]: 1 } } },
      ...{ signals: { ...base.signals, [text]: 1 }, thresholds: { [text]: 1 } },
      policy: { mode: text, last_check: text, [text]: true },
    }));
  fc.assert(
    fc.property(fc.array(line, { minLength: 300, maxLength: 300 }), (drawn) => {
      // Or they would be duplicates of their bases.
      const lines = drawn.map((line, place) => ({ ...line, id: line.id && line.id + place }));
      const output = redacted(writeFiles({ "PLANTED/decisions.jsonl": lines, "PLANTED2.jsonl": bases }));
      expect(recordsOf(output).length).toBeGreaterThan(200);
      expect(output).not.toMatch(/planted/i);
    }),
    { numRuns: 3, endOnFailure: true },
  );
});

test("--keep-commands lets out masked commands alone, from every format", () => {
  const bash = { event: "PreToolUse", tool_name: "Bash", decision: "allow" };
  const logs = writeFiles({
    "ours.jsonl": [
      { v: 1, ...bash, subject: "ls /home/quinn/app", emitted: "PLANTED", affirmation: "PLANTED" },
      { v: 1, ...bash, tool_name: "Write", subject: "PLANTED" },
      { v: 1, ...bash, event: "Stop", subject: "PLANTED", request: "PLANTED" },
    ],
    "wire.jsonl": [{ ...bash, subject: 'Bash {"command":"id quinn # jev:intended PLANTED","description":"PLANTED"}' }],
    "enator.jsonl": [
      { hook: "gate", tool: "Bash", cwd: "/Users/zora/x", scores: {}, state_head: "PLANTED\n\nCommand:\nchown zora f" },
      { hook: "scope", tool: "Edit", scores: {}, path: "PLANTED", state_head: "PLANTED" },
    ],
    "secrets.jsonl": MADE_UP_SECRETS.map(({ text }) => ({ hook: "notice", scores: {}, command: text })),
  });
  const output = redacted([...logs, "--keep-commands"]);
  const commands = recordsOf(output).flatMap(({ subject }) => subject ?? []);
  expect(commands.slice(0, 3)).toEqual(["ls ~/app", "id [REDACTED:account]", "chown [REDACTED:account] f"]);
  expect(commands).toHaveLength(3 + MADE_UP_SECRETS.length);
  expect(output).not.toContain("PLANTED");
  expect(leakedSecrets(output)).toEqual([]);
});

test("pseudonyms are stable on one machine, differ on another, and survive a second redaction", async () => {
  const [logs, HOME] = [writeFiles(mixedTeam()), scratchDirectory()];
  const run = () => promisify(execFile)(process.execPath, [bundle("report"), "redact", ...logs], { env: { HOME } });
  const [first, second] = (await Promise.all([run(), run()])).map(({ stdout }) => stdout);
  expect(second).toBe(first);
  expect(statSync(join(HOME, ".claude/jev/pseudonym.key")).mode & 0o777).toBe(0o600);
  const [here, elsewhere] = [first, redacted(logs)].map((text) => recordsOf(text)[0]);
  expect(elsewhere.id).toBe(here.id);
  expect(elsewhere.session_id).not.toBe(here.session_id);
  expect(here.origin).toMatch(/^source-/);
  expect(redacted(saved(first))).toBe(first);
});

test("--last and --trip cut records out, and --audit writes nothing", () => {
  const records = [...generateLog({ seed: 3, records: 400, riskiness: 8 })];
  const [log] = saved(records);
  const ids = (list) => list.map(({ id }) => id);
  const { trip_id } = records.find((record) => record.trip_id);
  const latest = recordsOf(redacted([log, "--last", "2"])).filter(({ uncounted }) => !uncounted);
  expect(ids(latest)).toEqual(ids(records.slice(-2)));
  const trip = recordsOf(redacted([log, "--trip", trip_id]));
  expect(ids(trip)).toEqual(ids(records.filter((record) => record.trip_id === trip_id)));
  expect(trip[0].origin).toBeUndefined();
  expect(runReport(["redact", log, "--trip", "t-0"]).stderr).toContain('No record has the trip id "t-0"');

  const home = scratchDirectory();
  const subjects = records.filter((record) => record.subject).length;
  expect(redacted([log, "--audit", "-o", join(home, "a.jsonl")], home)).toMatch(new RegExp(`subject +${subjects}\n`));
  expect(readdirSync(home)).toEqual([]);
});

test("the output is private and never replaces a file", () => {
  const [log] = saved(mixedTeam()["wire.jsonl"]);
  const output = join(scratchDirectory(), "it's.jsonl.gz");
  redacted([log, "-o", output]);
  expect(statSync(output).mode & 0o777).toBe(0o600);
  expect(figuresOf([output]).records).toBe(7);
  const before = readFileSync(log);
  expect(runReport(["redact", log, "-o", log])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("exists already"),
  });
  expect(readFileSync(log)).toEqual(before);
});

test("a log of several row groups keeps every record, in order", () => {
  const ids = Array.from({ length: 250_000 }, (_, place) => place.toString(16).padStart(16, "0"));
  const output = join(scratchDirectory(), "long.jsonl.gz");
  redacted([...saved(ids.map((id) => ({ v: 1, id }))), "-o", output]);
  const written = recordsOf(gunzipSync(readFileSync(output)).toString());
  expect(written.map(({ id }) => id).join() === ids.join()).toBe(true);
});

test("a score keeps its exact value, in hundredths or not", () => {
  const scores = [0, 0.07, 0.29, 0.57, 1, 3, 0.8499999, 0.855, 3.01, -0.01, 1e-9, 1e300];
  const log = saved(scores.map((destructive, id) => ({ v: 1, id: `${id}`, check: "gate", signals: { destructive } })));
  expect(recordsOf(redacted(log)).map(({ signals }) => signals)).toEqual(
    scores.map((destructive) => ({ destructive })),
  );
});
