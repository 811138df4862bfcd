import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { scratchDirectory } from "../../support/paths.ts";
import { asLines, runReport, writeFiles } from "../../support/run-report.ts";

function machine() {
  const [HOME, elsewhere, cwd] = [scratchDirectory(), scratchDirectory(), scratchDirectory()];
  const damaged = `${asLines([...generateLog({ seed: 1, records: 300, riskiness: 8 })])}{"v":\n`;
  const logs = [HOME, elsewhere, cwd].flatMap((folder) => writeFiles({ "a log.jsonl": damaged }, folder));
  const cassette = readFileSync(join(import.meta.dirname, "../../stored-formats/cassette-v1.jsonl"));
  const tapes = writeFiles({ "tape.jsonl": cassette, "empty.jsonl": "" }, elsewhere);
  const options = [{ name: "policy_file", value: join(elsewhere, "policy.json"), from: "plugin option" }];
  const inForce = { v: 1, options, bars: {}, problems: [`${options[0].value} is not JSON`] };
  writeFiles({ "options-in-force.json": JSON.stringify(inForce) }, HOME);
  return { HOME, elsewhere, cwd, logs, tapes };
}

test.each([
  ["LOGS --json", "~/a log.jsonl"],
  ["LOGS --markdown", "a log.jsonl"],
  ["LOGS --html -", "</html>"],
  ["replay LOGS --json", "…/a log.jsonl"],
  ["tune LOGS --json", "written"],
  ["replay TAPE EMPTY --json", "…/empty.jsonl"],
  ["replay TAPE EMPTY --json --junit -", '<testsuite name="…/tape.jsonl"'],
  ["drift TAPE TAPE --json", "compared"],
  ["status --json", "…/policy.json is not JSON"],
])("%s holds no absolute path", (words, expected) => {
  const { HOME, elsewhere, cwd, logs, tapes } = machine();
  const args = words.split(" ").flatMap((word) => ({ LOGS: logs, TAPE: tapes[0], EMPTY: tapes[1] })[word] ?? word);
  const { stdout, stderr } = runReport(args, { cwd, env: { HOME, JEV_DATA_DIR: HOME } });
  expect(stdout, stderr).toContain(expected);
  for (const folder of [HOME, elsewhere, cwd, "/home/"]) expect(stdout).not.toContain(folder);
});

test("CSV and kept commands spell out controls", () => {
  const subject = "ls \u001b[2J\u009b\u202e\r";
  const [log] = writeFiles({
    "log.jsonl": [{ v: 1, id: "1", check: "gate", tool_name: "Bash", subject, firm: [subject] }],
  });
  const spelled = String.raw`ls \u001b[2J\u009b\u202e\r`;
  const csv = join(scratchDirectory(), "all.csv");
  runReport(["export", log, "-o", csv]);
  for (const text of [readFileSync(csv, "utf8"), runReport(["sql", "FROM decisions", log, "--csv"]).stdout]) {
    expect(text).toContain(spelled);
    expect(text).toMatch(/^[ -~\n]+$/);
  }
  expect(JSON.parse(runReport(["redact", log, "--keep-commands"]).stdout).subject).toBe(spelled);
});
