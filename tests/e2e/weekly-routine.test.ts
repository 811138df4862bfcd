import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hookRig, prompt } from "../support/hook-hosts.ts";
import { hasOutsideData, outsideData, readJsonLines, scratchDirectory } from "../support/paths.ts";
import { reportJson, runReport, writeFiles } from "../support/run-report.ts";
import { standInJev } from "../support/stand-in-jev.ts";
import { startReport } from "../support/transcripts.ts";

const PEOPLE = ["ana", "bo", "cy"];
const MONDAYS = ["2026-11-02", "2026-11-09", "2026-11-16"];

/** Scripted: every call looks a little risky and beside the request, which trips at 0.85 and not at 0.9. */
const JUMPY = { destructive: 0.88, blast_radius: 2, in_scope: 0 };

/** The log that the sample transcripts give under these answers and this policy file. */
async function backtestLog(answers, policy) {
  const HOME = scratchDirectory();
  if (policy) writeFiles({ ".claude/jev/policy.json": policy }, HOME);
  const jev = await standInJev({ answers });
  const log = join(HOME, "log.jsonl");
  const env = { HOME, TYPESAFE_API_KEY: "made-up-key-0123456789", TYPESAFE_BASE_URL: jev.url };
  const words = ["backtest", outsideData("transcripts/projects"), "--ask", "--yes", "--json", "-o", log];
  expect(await startReport(words, env)).toMatchObject({ status: 0 });
  return readJsonLines(log);
}

/** The samples span a year and have no owner, so they become one person's live work in one week. */
const asWeekOf = (person, week, records) =>
  records.map(({ backtest: _, ...record }, place) => ({
    ...record,
    id: randomBytes(12).toString("hex"),
    session_id: `${person}-${week}-${record.session_id}`,
    ts: new Date(Date.parse(MONDAYS[week]) + place * 60_000).toISOString(),
  }));

test.skipIf(!hasOutsideData)(
  "the weekly routine: pool, compare, decide, roll out, check",
  { timeout: 180_000 },
  async () => {
    const cwd = scratchDirectory();
    const run = (...words) => runReport(words, { cwd });
    const json = (...words) => reportJson(words, { cwd });
    mkdirSync(join(cwd, "team"));
    const [teamKey] = writeFiles({ "team.key": "a made-up key of at least 32 bytes" }, cwd);
    const homes = Object.fromEntries(PEOPLE.map((person) => [person, scratchDirectory()]));
    function share(person, week, records) {
      writeFiles({ ".claude/jev/decisions.jsonl": records }, homes[person]);
      const words = ["redact", "--as", person, "--team-key", teamKey, "-o", `team/${person}-${week}.jsonl`];
      expect(runReport(words, { cwd, env: { HOME: homes[person] } })).toMatchObject({ status: 0 });
    }

    const [calm, jumpy] = await Promise.all([backtestLog({}), backtestLog(JUMPY)]);
    for (const person of PEOPLE) share(person, 1, [...asWeekOf(person, 0, calm), ...asWeekOf(person, 1, jumpy)]);

    const lastWeek = ["--since", MONDAYS[1], "--until", "2026-11-15"];
    const compared = json("team", ...lastWeek, "--compare", "--by", "project");
    const trips = PEOPLE.length * jumpy.filter(({ decision }) => decision === "trip").length;
    expect([compared.previous.tripwires.stopped, compared.tripwires.stopped]).toEqual([0, trips]);
    expect(Object.keys(compared.by_project)).toHaveLength(new Set(jumpy.map(({ project }) => project)).size);
    expect(compared.findings[0].text).toMatch(/^Trips rose from 0% to .* beyond chance: most of it is "destructive"/);

    const [policyFile] = writeFiles({ "policy.json": '{ "auto": 0.9 }' }, cwd);
    expect(json("replay", "team", ...lastWeek, "--policy", policyFile).changed).toBe(trips);

    // One takes the new policy, one forgets, and one switches the gate off.
    const rig = await hookRig({ env: { JEV_GATE: "off" } });
    await rig.send(prompt("Tidy up"));
    share("ana", 2, asWeekOf("ana", 2, await backtestLog(JUMPY, readFileSync(policyFile))));
    share("bo", 2, asWeekOf("bo", 2, jumpy));
    share("cy", 2, asWeekOf("cy", 2, rig.records()));

    const check = ["team", "--since", MONDAYS[2], "--policy", "policy.json"];
    const { setups, by_source } = json(...check);
    expect(setups.ana).toMatchObject({ thresholds: { auto: 0.9 }, off_policy: [], release: calm[0].release });
    expect(by_source.ana.tripwires.stopped).toBe(0);
    expect(run(...check).stdout).toMatch(/The gate is off for cy.*bo is off the team's policy: auto is 0.85, not 0.9/s);
  },
);
