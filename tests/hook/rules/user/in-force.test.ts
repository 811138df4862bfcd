import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parsePolicyFile } from "../../../../hook/options/policy-file.ts";
import { beforeBash, hookRig, prompt } from "../../../support/hook-hosts.ts";
import { scratchDirectory } from "../../../support/paths.ts";
import { reportJson, runReport, writeFiles } from "../../../support/run-report.ts";

const DESTROY = { id: "acme-infra", action: "stop", match: "Bash(terraform destroy *)", reason: "Use the pipeline" };
const MARKER = " # jev:intended the user asked for this";

async function rigWith(options) {
  const rig = await hookRig(options);
  const save = (directory, name) => (document) => writeFiles({ [name]: JSON.stringify(document) }, directory);
  const run = (command) => rig.send(beforeBash(command));
  return { ...rig, run, savePolicy: save(rig.data, "policy.json"), saveProject: save(rig.project, ".claude/jev.json") };
}

describe.each(["process", "server"])("in the %s host", (host) => {
  test("rules apply as soon as they are saved, and each record names its rule", async () => {
    const { run, savePolicy, saveProject, records, data } = await rigWith({ host });
    expect((await run("git reset --hard")).permission).toBe("deny");
    const lift = { id: "reset", action: "lift", rule: "git-reset-hard", in: "~/**" };
    savePolicy({ rules: [DESTROY, lift, { id: "check", action: "skip", match: "Bash(./check.sh *)" }] });
    saveProject({ rules: [{ id: "live", action: "judge", match: "Bash(./check.sh live)" }] });
    expect((await run("terraform destroy")).reason).toContain(
      `the user's rule "acme-infra": Use the pipeline. No marker`,
    );
    for (const command of ["git reset --hard", "./check.sh", "./check.sh live"]) await run(command);
    rmSync(join(data, "policy.json"));
    expect(await run("terraform destroy")).toEqual({});
    expect(records("gate").map(({ decision, rule }) => [decision, rule])).toEqual([
      ["trip", "git-reset-hard"],
      ["trip", "acme-infra"],
      ["allow", "reset"],
      ["skip", "check"],
      ["allow", "project:live"],
      ["allow", undefined],
    ]);
  });
});

test.each([{ gate: "advisory" }, { gate: "strict" }, { gate: "enforce" }, { ask_on_trip: true }])(
  "under %j nothing clears a stop, even on a call that had tripped before",
  async (settings) => {
    const { run, savePolicy } = await rigWith();
    await run("git reset --hard");
    savePolicy({ ...settings, rules: [{ action: "stop", match: "Bash(git reset *)" }] });
    const id = /t-\w{8}/.exec((await run(`git reset --hard${MARKER}`)).reason)[0];
    await run(`true # jev:intended ${id}: the user asked for this`);
    for (const marker of ["", MARKER]) expect((await run(`git reset --hard${marker}`)).permission).toBe("deny");
  },
);

test("the policy file switches the checks, below an option", async () => {
  const { run, savePolicy, records, env } = await rigWith();
  savePolicy({ observe: true, rules: [DESTROY] });
  expect(await run("terraform destroy")).toEqual({});
  expect(records()).toMatchObject([{ decision: "trip", observed: true }]);
  env.JEV_OBSERVE = "false";
  expect((await run("terraform destroy")).permission).toBe("deny");
  expect(parsePolicyFile('{"record": true}').problems).toEqual([expect.stringContaining("not a policy key")]);
});

test("a bad rule is named with an example, the others apply, and a stop outlasts a typo in it", async () => {
  const { run, send, savePolicy } = await rigWith();
  savePolicy({ rules: [DESTROY] });
  await run("ls");
  savePolicy({
    rules: [
      { action: "stop", match: "Bash(make ship)" },
      { ...DESTROY, match: "terraform destroy" },
    ],
  });
  expect((await send(prompt("Go on"))).message).toMatch(
    /policy\.json: rule 2: "match" must .* A correct rule: \{"action": "stop"/,
  );
  for (const command of ["make ship", "terraform destroy"]) expect((await run(command)).permission).toBe("deny");
});

test("all that would loosen in a project's file is named and ignored", async () => {
  const { run, send, saveProject, data } = await rigWith();
  saveProject({
    gate: "off",
    wrappers: ["x"],
    rules: [{ action: "lift", rule: "git-reset-hard", in: "/**" }, DESTROY],
  });
  const { message } = await send(prompt("Go on"));
  expect(message).toContain("jev.json: rule 1 is a lift");
  expect(message).toContain('not "gate", "wrappers"');
  expect((await run("git reset --hard")).permission).toBe("deny");
  expect((await run("terraform destroy")).reason).toContain(`the project's rule "project:acme-infra"`);
  expect(readFileSync(join(data, "options-in-force.json"), "utf8")).not.toContain("jev.json");
});

test.each([
  [{ action: "block", match: "Bash(x)" }, /"action" must be one of stop/],
  [{ action: "stop" }, /must have "match"/],
  [{ action: "stop", pattern: "Bash(x)" }, /"pattern" is not part of a rule/],
  [{ action: "stop", match: "Read(.env)" }, /the tools that the gate sees/],
  [{ action: "skip", match: "Bash(cd a && make)" }, /one command/],
  [{ action: "stop", match: "Edit(*.{a,b})" }, /\* and \*\*/],
  [{ action: "stop", match: "Bash(x)", in: "$HOME/a" }, /"in" cannot use a variable/],
  [{ action: "stop", match: "Bash(x)", id: "mkfs" }, /"id"/],
  [{ action: "lift", rule: "git-reset-hard" }, /"match", "in" or both/],
  [{ action: "lift", rule: "jev-disable", in: "~" }, /cannot be lifted/],
  [{ action: "lift", rule: "reset", in: "~" }, /git-reset-hard/],
  ["Bash(x)", /an object/],
])("%j is refused, and its example is sound", (bad, cause) => {
  const { changes, problems } = parsePolicyFile(JSON.stringify({ rules: [DESTROY, bad] }));
  expect([changes.rules, problems]).toEqual([[DESTROY], [expect.stringMatching(cause)]]);
  const example = /^rule 2: .* A correct rule: (.*)$/.exec(problems[0])[1];
  expect(parsePolicyFile(`{"rules": [${example}]}`).problems).toEqual([]);
});

test("a stray member is named, and costs a skip rule but not a stop", () => {
  const rules = [
    { ...DESTROY, comment: "x" },
    { action: "skip", match: "Bash(x)", inn: "~/a" },
  ];
  expect(parsePolicyFile(JSON.stringify({ rules }))).toMatchObject({
    changes: { rules: [DESTROY] },
    problems: [expect.stringContaining('the hooks pass over: "comment"'), expect.stringContaining('rule 2: "inn"')],
  });
});

test("a cassette holds the rules once and replays by them, and a shared log hides their ids", async () => {
  const { run, savePolicy, saveProject, env, home, project, data } = await rigWith({ host: "process" });
  const [cassette, shared, log] = [join(home, "c.jsonl"), join(home, "shared.jsonl"), join(data, "decisions.jsonl")];
  env.JEV_RECORD = cassette;
  const [policy] = savePolicy({ rules: [DESTROY, { action: "skip", match: `Bash(${project}/check.sh *)` }] });
  saveProject({ rules: [{ action: "judge", match: "Bash(ls *)" }] });
  for (const command of ["terraform destroy", "./check.sh", "ls"]) await run(command);

  const text = readFileSync(cassette, "utf8");
  expect([text.split("Bash(terraform destroy *)").length - 1, text.includes(home)]).toEqual([1, false]);
  expect(runReport(["replay", cassette, "--check"]).status).toBe(0);
  const [none] = writeFiles({ "none.json": '{"rules": []}' });
  expect(runReport(["replay", cassette, "--check", "--policy", none]).status).toBe(1);

  expect(reportJson(["replay", log, "--policy", policy])).toMatchObject({ gate: { judged: 1 }, changed: 0 });
  runReport(["redact", log, "-o", shared]);
  expect(existsSync(shared) && readFileSync(shared, "utf8").match(/"rule":"[^"]*"/g)).toEqual(
    Array(3).fill(expect.stringMatching(/^"rule":"name-[\da-f]{10}"$/)),
  );
});

test("a session in a subfolder keeps its repository's rules, with their paths, and its cassette replays", async () => {
  const outside = scratchDirectory();
  const [top, cassette] = [join(outside, "shop"), join(outside, "session.jsonl")];
  const cwd = join(top, "apps/web");
  const stops = (...rules) => JSON.stringify({ rules: rules.map((rule) => ({ action: "stop", ...rule })) });
  const files = {
    ".claude/jev.json": stops({ match: "Bash(ls *)" }),
    "shop/.git/HEAD": "",
    "shop/.claude/jev.json": stops(DESTROY, { match: "Edit(./db/**)" }, { match: "Bash(make *)", in: "infra" }),
    "shop/apps/web/.claude/jev.json": stops({ match: "Bash(vercel *)" }),
  };
  writeFiles(files, outside);
  const rig = await hookRig({ env: { CLAUDE_PROJECT_DIR: cwd, JEV_RECORD: cassette } });
  const stopped = ["terraform destroy", "vercel", "touch ../../db/a", "cd ../../infra && make", "mv ../../.claude x"];
  for (const command of [...stopped, "ls", "touch db/a", "cd infra && make"]) {
    const { permission } = await rig.send(beforeBash(command, { cwd }));
    expect(permission === "deny", command).toBe(stopped.includes(command));
  }
  expect(reportJson(["replay", cassette, "--check"])).toMatchObject({ events: 8, changed: 0 });
  const listed = reportJson(["rules"], { cwd }).rules.find(({ id }) => id === "project:acme-infra");
  expect(listed.file).toMatch(/(?:shop|\.\.)\/\.claude\/jev\.json$/);
});
