import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PolicyDraft } from "../../../analytics/labels/tune/policy-draft.ts";
import { skipCommandFor } from "../../../analytics/rules/offers.ts";
import { linux } from "../../hook/rules/machines.ts";
import { beforeBash, hookRig } from "../../support/hook-hosts.ts";
import { scratchDirectory } from "../../support/paths.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";
import { standInJev } from "../../support/stand-in-jev.ts";
import { hasTmux, inTerminal } from "../../support/terminal.ts";
import { startReport, transcript } from "../../support/transcripts.ts";

const DESTROY = { action: "stop", match: "Bash(terraform destroy *)" };
const thrice = (...commands) => [...commands, ...commands, ...commands];

function homeWith(commands) {
  const session = transcript().prompt("Get on with the work");
  for (const command of commands) session.bash(command, "");
  const HOME = scratchDirectory();
  writeFiles({ ".claude/projects/-p/a.jsonl": session.lines }, HOME);
  const options = { env: { HOME }, cwd: HOME };
  return {
    HOME,
    options,
    policy: join(HOME, ".claude/jev/policy.json"),
    rules: (...args) => runReport(["rules", ...args], options),
  };
}

test("a rule is tried on past calls, saved only on a yes, listed and removed, and the rest of the file stays", () => {
  const { rules, policy, options, HOME } = homeWith(["cd infra && terraform destroy -auto-approve", "terraform plan"]);
  const tried = rules("add", "stop", DESTROY.match);
  expect([tried.status, existsSync(policy)]).toEqual([2, false]);
  expect(tried.stdout).toMatch(/1 of 2 calls in 1 session would have been stopped.*cd infra && terraform destroy/s);

  const before = { version: 1, stop: { auto: 0.8 }, rules: [{ action: "oops" }] };
  writeFiles({ ".claude/jev/policy.json": JSON.stringify(before) }, HOME);
  expect(rules("add", "stop", DESTROY.match, "--reason", "Use the pipeline", "--yes").status).toBe(0);
  expect(rules("add", "stop", DESTROY.match, "--yes").stderr).toContain("already");
  const [listed] = reportJson(["rules"], options).rules;
  expect(listed).toMatchObject({ ...DESTROY, reason: "Use the pipeline", logged: 0, past_calls: 1 });
  expect(rules("remove", listed.id).status).toBe(0);
  expect(JSON.parse(readFileSync(policy, "utf8"))).toEqual(before);
});

test("a call is listed without a value that its session has shown to be a secret, here and in the backtest", () => {
  const { rules, options, HOME } = homeWith([]);
  const session = transcript()
    .bash("cat .env", "DB_PASSWORD=mauve4-Otter-lamp9")
    .bash("./deploy.sh mauve4-Otter-lamp9", "")
    .bash("git reset --hard && ./deploy.sh mauve4-Otter-lamp9", "");
  writeFiles({ ".claude/projects/-p/a.jsonl": session.lines }, HOME);
  for (const { stdout } of [rules("add", "stop", "Bash(./deploy.sh *)"), runReport(["backtest"], options)]) {
    expect(stdout).toMatch(/deploy\.sh\s+\[REDACTED/);
    expect(stdout).not.toContain("Otter");
  }
});

test.skipIf(!hasTmux)("in a terminal it asks first", async () => {
  const { HOME, policy } = homeWith(["terraform destroy"]);
  const terminal = inTerminal(["rules", "add", "stop", DESTROY.match], HOME);
  await terminal.shows("Save it in");
  expect(existsSync(policy)).toBe(false);
  terminal.press("y", "Enter");
  await terminal.shows("ended with 0");
  expect(JSON.parse(readFileSync(policy, "utf8")).rules).toEqual([DESTROY]);
});

test("a file that does not parse is left alone, and --help cannot be a value", () => {
  const { rules, policy, HOME } = homeWith([]);
  expect(rules("add", "skip", "Bash(x)", "--yes", "--reason", "--help").status).toBe(2);
  writeFiles({ ".claude/jev/policy.json": '{"gate": "strict",}' }, HOME);
  expect(rules("add", "skip", "Bash(x)", "--yes").status).toBe(1);
  expect(readFileSync(policy, "utf8")).toBe('{"gate": "strict",}');
});

test("saving thresholds keeps a file's rules", async () => {
  const [path] = writeFiles({ "policy.json": JSON.stringify({ observe: true, wrappers: ["x"], rules: [DESTROY] }) });
  await new PolicyDraft(path, []).save({ auto: 0.8 });
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({
    version: 1,
    observe: true,
    wrappers: ["x"],
    rules: [DESTROY],
    auto: 0.8,
  });
});

test("from transcripts, a skip is offered only once it has scores, and a lift for a trip that went ahead", async () => {
  const { HOME, options } = homeWith(thrice("./check.sh", "git -C /srv/scratch reset --hard"));
  expect(reportJson(["rules", "suggest"], options)).toMatchObject({
    skip: [],
    unscored: 1,
    lift: [{ calls: 3, command: "jev-report rules add lift git-reset-hard --in '/srv/scratch/**'" }],
  });
  const jev = await standInJev();
  const { stdout } = await startReport(["backtest", "--ask", "--yes"], { HOME, TYPESAFE_BASE_URL: jev.url });
  const command = "jev-report rules add skip 'Bash(./check.sh *)'";
  expect(stdout).toContain(command);
  expect(reportJson(["rules", "suggest"], options).skip).toMatchObject([
    { command, calls: 3, scored: 3, seconds_saved: 0.9 },
  ]);
});

test("from the log alone, one score near a threshold among the calls that a rule would cover withholds it", async () => {
  const answers = ({ state }) => (state.call.input.command === "./tool.sh wide" ? { destructive: 0.6 } : {});
  const { send, env, home } = await hookRig({ jev: { answers } });
  const reissued = [
    "git reset --hard origin/main",
    "git reset --hard origin/main # jev:intended start from main again",
  ];
  for (const command of [...thrice("./check.sh", "./tool.sh", "python3 x.py", ...reissued), "./tool.sh wide"])
    await send(beforeBash(command));
  const options = { env, cwd: home };
  const { skip, lift } = reportJson(["rules", "suggest"], options);
  expect([...skip, ...lift].map(({ command }) => command)).toEqual([
    "jev-report rules add skip 'Bash(./check.sh *)'",
    "jev-report rules add lift git-reset-hard 'Bash(git reset --hard origin/main)'",
  ]);

  runReport(["rules", "add", "skip", skip[0].rule.match, "--yes"], options);
  await send(beforeBash("./check.sh"));
  expect(reportJson(["rules"], options).rules).toMatchObject([{ logged: 1 }]);
});

test.each([
  ["cd scripts && ./check.sh --all | tail", "./scripts/check.sh *"],
  ["bash scripts/check.sh quick", "./scripts/check.sh quick *"],
  ["npm run storybook -- --ci", "npm run storybook *"],
  ["make docs", "make docs"],
  ["terraform plan -out x", "terraform plan *"],
  ["tracker label list --all", "tracker label list *"],
  ...[
    ...["ls", "git reset --hard", "python3 x.py", "node -e 1", "rm x", "curl example.com", "git push", "docker run x"],
    ...["./deploy.sh", "./x.sh prod", "npm run db:reset", "/tmp/x.sh", "./a.sh; ./b.sh", "./a.sh > out", "sudo ./a.sh"],
    ...["npx tool", "sed -i s/a/b/ x", "printenv", "'./a;b $(x).sh'", "tracker label --help", "gh auth token"],
  ].map((command) => [command, undefined]),
])("the rule that would skip %j is %s", (command, pattern) => {
  expect(skipCommandFor({ tool: "Bash", command, machine: linux })).toBe(
    pattern && `jev-report rules add skip 'Bash(${pattern})'`,
  );
});

test("a rule that will not do what it seems to is shown with the one that would", () => {
  const { rules } = homeWith([]);
  const shown = (...words) => rules("add", ...words).stdout;
  expect(shown("skip", "Bash(git reset --hard *)")).toContain("add lift git-reset-hard 'Bash(git reset --hard *)'");
  expect(shown("stop", "Bash(make wipe)", "--reason", "No")).toContain("add stop 'Bash(make wipe *)' --reason No");
  expect(rules("remove", "git-reset-hard").stderr).toContain("add lift git-reset-hard --in");
  expect(shown("skip", "Bash(./check.sh)")).not.toContain("rules add");
});

test("the same rule is not saved again under another name", () => {
  const { rules } = homeWith([]);
  expect(rules("add", "stop", DESTROY.match, "--id", "first", "--yes").status).toBe(0);
  expect(rules("add", "stop", DESTROY.match, "--yes").stderr).toContain("has the rule first already");
});
