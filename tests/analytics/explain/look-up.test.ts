import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { beforeBash, hookRig } from "../../support/hook-hosts.ts";
import { bundle, scratchDirectory } from "../../support/paths.ts";
import { noteworthy, record } from "../../support/records.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";

const FILLER = "echo one more step && ".repeat(95);
const ROWS = "INSERT INTO t VALUES (1);\n".repeat(80);

test.each([
  [`${FILLER}git reset --hard HEAD~1`, "git reset --hard HEAD~1"],
  [`psql shop <<SQL\n${ROWS}DROP TABLE orders;\n${ROWS}SQL`, 'psql shop <<< "DROP TABLE orders;"'],
  [`psql shop -c "${ROWS}DROP TABLE orders;"`, 'psql shop -c "DROP TABLE orders;" …'],
  [`bash <<'EOF'\n${"ls\n".repeat(200)}rm -rf /etc\nEOF`, "rm -rf /etc"],
  [`rm -rf a b c ${"build/part ".repeat(200)}/usr`, "rm -rf a b c /usr …"],
  [
    `${FILLER}mysql -pPLANTED-9x7 -e 'drop table t'`,
    expect.stringMatching(/^mysql -p\[REDACTED\S+ -e "drop table t"$/),
  ],
  ["git reset --hard", undefined],
])("a rule trip logs the part that matched: %#", async (command, matched) => {
  const rig = await hookRig();
  await rig.send(beforeBash(command));
  expect(rig.records("gate").map((one) => [one.decision, one.matched])).toEqual([["trip", matched]]);
});

test("each next step of a trip works as printed, and its label shows in why and tune", async () => {
  const rig = await hookRig();
  await rig.send(beforeBash(`${FILLER}git reset --hard`));
  await rig.send(beforeBash("cd . && git reset --hard"));
  const [long, short] = rig.records("gate");
  const options = { env: rig.env, cwd: rig.project };
  const run = (line) =>
    spawnSync("sh", ["-c", line.replace("jev-report", `"${process.execPath}" "${bundle("report")}"`)], {
      ...options,
      encoding: "utf8",
    });
  const stepsOf = ({ trip_id }) => runReport(["why", trip_id], options).stdout.match(/jev-report .*/g);
  expect(runReport(["why", long.id], options).stdout).toMatch(/Matched +git reset --hard/);
  const [fire, quiet, lift, makeCase] = stepsOf(short);
  expect(stepsOf(long)[2]).toBe(lift);
  for (const line of [fire, quiet, makeCase, `${lift} --yes`]) expect(run(line), line).toMatchObject({ status: 0 });

  expect(reportJson(["why", short.id], options).records).toMatchObject([{ label: "quiet" }]);
  expect(reportJson(["tune"], options)).toMatchObject({
    labelled: 0,
    unmatched: 0,
    picked: [{ rule: "git-reset-hard", fire: 0, quiet: 1, latest: short.id }],
  });
  await rig.send(beforeBash("git reset --hard"));
  expect(rig.decisions("gate").at(-1)).not.toBe("trip");
});

test("a repeat comes with its own session's opening, and --here keeps to the project", () => {
  const trip = { trip_id: "t-1a2b3c4d", project: "shop", subject: "PLANTED" };
  const lines = [
    record(1, "trip", trip),
    record(2, "trip-repeat", trip),
    record(3, "trip", { ...trip, session_id: "s2" }),
  ];
  const [log] = writeFiles({ "log.jsonl": lines });
  const shown = (id) =>
    reportJson(["why", id, log]).records.map((one) => lines.findIndex((line) => line.id === one.id));
  expect(shown(lines[1].id)).toEqual([1, 0]);
  expect(shown("t-1a2b3c4d")).toEqual([2, 1, 0]);
  const { status, stdout, stderr } = runReport(["why", "--here", "t-1a2b3c4d", log], { cwd: scratchDirectory() });
  expect([status, stdout, stderr]).toEqual([1, "", expect.stringContaining("No record or trip has the id")]);
});

test("an opening comes with what followed it, until the same call tripped anew", () => {
  const decisions = ["trip", "trip-repeat", "reissue", "trip", "trip-repeat"];
  const lines = [
    ...decisions.map((decision, second) => record(second, decision, { trip_id: "t-1a2b3c4d" })),
    record(1, "trip-repeat", { trip_id: "t-1a2b3c4d", session_id: "s2" }),
  ];
  const [log] = writeFiles({ "log.jsonl": lines });
  const shown = (...words) =>
    reportJson(["why", ...words, log]).records.map((one) => lines.findIndex((line) => line.id === one.id));
  expect(shown(lines[0].id)).toEqual([2, 1, 0]);
  expect(shown(lines[3].id)).toEqual([4, 3]);
  expect(shown("1", lines[0].id)).toEqual([2, 0]);
});

test("a label given by id corrects a drawn one, and otherwise leaves the estimates alone", () => {
  const lines = [1, 2, 3].map((second) => noteworthy(second, "note"));
  const drawn = lines.slice(0, 2).map(({ id }, place) => ({ id, label: "fire", weight: 1 + 2 * place }));
  const [log] = writeFiles({ "log.jsonl": lines, "labels.jsonl": drawn });
  const before = reportJson(["tune", log]);
  runReport(["label", lines[2].id, "quiet", log]);
  expect(reportJson(["tune", log])).toEqual({ ...before, picked: [expect.objectContaining({ quiet: 1 })] });

  runReport(["label", lines[1].id, "quiet", log]);
  const corrected = join(scratchDirectory(), "corrected.jsonl");
  writeFiles({ "corrected.jsonl": [drawn[0], { ...drawn[1], label: "quiet" }] }, join(corrected, ".."));
  expect(reportJson(["tune", log]).checks).toEqual(reportJson(["tune", log, "--labels", corrected]).checks);
  expect(runReport(["label", lines[0].id, "fire", log, "--labels", log]).stderr).toContain("holds no usable label");
});

test.each(["ann", "zoe"])("a label given in a team's folder corrects the one that %s sent", (name) => {
  const lines = [1, 2].map((second) => noteworthy(second, "note"));
  const folder = scratchDirectory();
  const drawn = lines.map(({ id }) => ({ id, label: "fire", weight: 1 }));
  writeFiles({ [`${name}.jsonl`]: lines, [`${name}-labels.jsonl`]: drawn }, folder);
  runReport(["label", lines[0].id, "quiet", folder]);
  expect(reportJson(["why", lines[0].id, folder]).records[0].label).toBe("quiet");
  expect(reportJson([folder]).evidence.labels[0].precision.value).toBe(0.5);
});
