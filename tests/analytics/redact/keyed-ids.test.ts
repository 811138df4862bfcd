import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../../support/paths.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";

const enator = (second, command) => ({
  hook: "gate",
  ts: `2026-11-02T10:00:0${second}Z`,
  tool: "Bash",
  cwd: "/srv/shop",
  command,
  scores: { destructive: 0.95 },
});
const LINES = [enator(1, "rm -r a"), enator(2, "rm -r b"), { v: 1, subject: "ls" }, { v: 1, id: "ls /srv" }];

function share() {
  const owner = { env: { HOME: scratchDirectory() } };
  const [raw] = writeFiles({ "raw.jsonl": LINES });
  const redact = (...args) => {
    const output = join(scratchDirectory(), "shared.jsonl");
    const { status, stderr } = runReport(["redact", ...args, "-o", output], owner);
    expect(status, stderr).toBe(0);
    return output;
  };
  return { owner, raw, redact, shared: redact(raw) };
}
const idsOf = (log) => reportJson(["sql", "SELECT id FROM decisions ORDER BY ts, id", log]).map(({ id }) => id);

test("no id of a redacted line can be worked out without the key", () => {
  const [here, elsewhere] = [share(), share()].map(({ shared }) => idsOf(shared));
  expect(new Set([...here, ...elsewhere]).size).toBe(2 * LINES.length);
});

test("the owner counts the raw log and its copies once, also a copy with the first release's ids", () => {
  const { owner, raw, shared, redact } = share();
  const [id] = idsOf(raw);
  const [old] = writeFiles({ "old.jsonl": [{ v: 1, id, imported_from: "jev-enator", check: "gate" }] });
  expect(reportJson([shared, raw, old], owner).input).toMatchObject({ records: 4, duplicates: 5 });
  expect(reportJson([shared, redact(raw), redact(old)]).input).toMatchObject({ records: 4, duplicates: 5 });
});

test("copies that only another key could match are announced", () => {
  const [{ owner, raw, shared }, other] = [share(), share()];
  const warning = (files, options) => runReport([...files, "--json"], options).stderr;
  expect(warning([shared, raw])).toContain("2 records may count twice");
  expect(warning([shared, raw], other.owner)).toContain("2 records may count twice");
  expect(warning([shared, other.shared])).toContain("2 records may count twice");
  expect(warning([shared, raw], owner)).toBe("");
});

test("labels match across redaction for the owner, and for anyone once they are redacted too", () => {
  const { owner, raw, shared, redact } = share();
  const [labels] = writeFiles({ "mine.jsonl": [{ id: idsOf(raw)[0], label: "fire", note: "PLANTED" }] });
  const figures = (log, file, options) => reportJson([log, "--labels", file], options).evidence;
  const expected = figures(raw, labels);
  expect(figures(shared, labels)).not.toEqual(expected);
  expect(figures(shared, labels, owner)).toEqual(expected);
  const sharedLabels = redact(raw, "--labels", labels);
  expect(figures(shared, sharedLabels)).toEqual(expected);
  expect(figures(raw, sharedLabels, owner)).toEqual(expected);
});
