import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseProjectFile } from "../../../../hook/options/project-rules.ts";
import { HARD_RULES } from "../../../../hook/rules/hard-rules.ts";
import { prefilter } from "../../../../hook/rules/prefilter.ts";
import { describeCommand } from "../../../../hook/rules/shell/describe-command.ts";
import { linux, windows } from "../machines.ts";

const [stop, judge, skip] = ["stop", "judge", "skip"].map((action) => (match, more) => ({
  id: "mine",
  action,
  match,
  ...more,
}));
const lift = (rule, more) => ({ id: "mine", action: "lift", rule, ...more });

function outcome(call, own, machine = linux, strict = false) {
  const [tool, input] = typeof call === "string" ? ["Bash", { command: call }] : call;
  const { verdict, rule } = prefilter(tool, input, machine, strict, Array.isArray(own) ? { rules: own } : own);
  return [verdict, rule].filter(Boolean).join(" ");
}
const edit = (file_path, tool = "Edit") => [tool, { file_path }];

describe("a stop rule", () => {
  it.each([
    ...[
      "terraform destroy",
      "terraform destroy -auto-approve",
      "cd infra && sudo -u ops env A=1 /opt/tf/terraform  'destroy'",
      "terraform -chdir=infra destroy",
      "echo $(bash -c 'rtk terraform destroy')",
      "for step in destroy; do terraform $step; done",
      "T=terraform; $T destroy",
      "ls | xargs terraform destroy",
      ["PowerShell", { command: "terraform.exe destroy" }],
    ].map((call) => ["Bash(terraform destroy *)", call]),
    ["Bash(terraform destroy:*)", "terraform destroy -x"],
    ["Bash(git push *)", "git -C api push origin fix"],
    ["Bash(git * --force *)", "git push origin --force"],
    ["Bash(sudo *)", "timeout 5 sudo ls"],
    ["Bash(npx prisma migrate reset *)", "npx -y prisma migrate reset"],
    ["Bash(prisma migrate reset *)", "npx prisma@5.1 migrate reset"],
    ["Bash(RAILS_ENV=production *)", "A=1 RAILS_ENV=production rake db:seed"],
    ['Bash(psql * "TRUNCATE *")', "psql -c 'TRUNCATE users'"],
    ["Bash(./deploy.sh prod *)", "bash -x deploy.sh prod"],
    ["Bash(./ops/deploy.sh prod *)", "cd ops && ./deploy.sh prod"],
    ["Bash(./deploy.sh prod *)", "/home/dev/work/app/deploy.sh prod"],
    ["Bash(*)", "ls"],
    ["Edit(migrations/**)", edit("/home/dev/work/app/migrations/1.sql", "Write")],
    ["Edit(migrations/**)", edit("api/migrations/old/1.sql")],
    ["Edit(migrations/**)", "cd migrations && sed -i s/a/b/ 1.sql"],
    ["Edit(*.lock)", "echo > deep/yarn.lock"],
    ["Edit(/docs)", edit("docs/a.md")],
    ["Edit(//etc/**)", edit("/etc/hosts")],
    ["mcp__db__*", ["mcp__db__list_tables", {}]],
    ["mcp__db", ["mcp__db__list_tables", {}]],
  ])("%s stops %j", (match, call) => expect(outcome(call, [stop(match)])).toBe("trip mine"));

  it.each([
    ["Bash(terraform destroy *)", "git commit -m 'terraform destroy is gone'"],
    ["Bash(*terraform destroy*)", "git commit -am 'no terraform destroy'"],
    ["Bash(git * --force *)", "git commit --message='never --force it'"],
    ["Bash(terraform destroy *)", "cat <<'E'\nterraform destroy\nE"],
    ["Bash(terraform destroy *)", "terraform destroyer"],
    ["Bash(terraform destroy)", "terraform destroy -target x"],
    ["Bash(./bin/test *)", "test -f x"],
    ["Bash(./ops/deploy.sh *)", "./site/deploy.sh"],
    ["Edit(migrations/**)", "cat migrations/1.sql"],
    ["Edit(./src/*.ts)", edit("src/deep/a.ts")],
    ["mcp__db", ["mcp__db2__list", {}]],
  ])("%s leaves %j alone", (match, call) => expect(outcome(call, [stop(match)])).toBe(outcome(call, [])));

  it("misses a subcommand among several words of a loop, which no skip rule then clears", () => {
    const rules = [stop("Bash(terraform destroy *)"), skip("Bash(terraform *)")];
    expect(outcome("for step in plan destroy; do terraform $step; done", rules)).toBe("judge");
  });

  it("reads Windows paths", () => {
    expect(outcome(edit("C:\\src\\team\\app\\Migrations\\1.sql"), [stop("Edit(migrations/**)")], windows)).toBe(
      "trip mine",
    );
  });
});

it.each([
  ["./scripts/check.sh", "skip mine"],
  ["cd scripts && timeout 9 ./check.sh --all 2>&1 | tail", "skip mine"],
  ["bash scripts/check.sh", "skip mine"],
  ["sudo systemctl status x", "skip mine"],
  ["lint src", "skip mine"],
  ["ls", "skip"],
  ["./scripts/check.sh && git push", "judge"],
  ["./scripts/check.sh > out.txt", "judge"],
  ["./scripts/check.sh ~/.ssh/id_rsa", "judge"],
  ["./scripts/check.sh $(cat list)", "judge"],
  ["sudo ./scripts/check.sh", "judge"],
  ["LD_PRELOAD=x ./scripts/check.sh", "judge"],
  ["cd /tmp/other && ./scripts/check.sh", "judge"],
  ["/tmp/lint", "judge"],
  ["npx lint", "judge"],
  ["lint --live", "judge asked"],
  ["lint; git reset --hard", "trip git-reset-hard"],
])("under skip rules, %j is %s", (command, expected) => {
  const rules = ["Bash(./scripts/check.sh *)", "Bash(lint *)", "Bash(sudo systemctl status *)"].map((match) =>
    skip(match),
  );
  expect(outcome(command, [...rules, judge("Bash(lint --live *)", { id: "asked" })])).toBe(expected);
});

it("a skip rule for files or MCP tools leaves secrets to Jev, and follows links", () => {
  const rules = [skip("Edit(~/notes/**)"), skip("mcp__notes__*")];
  const linked = { ...linux, resolveLinks: (path) => path.replace("/home/dev/notes/out", "/etc") };
  const calls = [
    edit("~/notes/a.md"),
    edit("~/notes/.env"),
    edit("~/notes/out/hosts"),
    ["mcp__notes__add", {}],
    ["mcp__notes__add", { path: "~/.ssh/id_rsa" }],
  ];
  expect(calls.map((call) => outcome(call, rules, linked))).toEqual([
    "skip mine",
    "judge",
    "judge",
    "skip mine",
    "judge",
  ]);
});

it.each([
  ["cd ~/scratch && git reset --hard", "judge mine"],
  ["git -C ~/scratch/a/b reset --hard", "judge mine"],
  ["cd ~/scratch || exit 1; git reset --hard", "judge mine"],
  ["cd ~/scratch && git fetch && git reset --hard; ls", "judge mine"],
  ["cd ~/scratch && { cd a; git reset --hard; }", "judge mine"],
  ["cd ~/scratch/gone; git reset --hard", "trip git-reset-hard"],
  ["cd ~/scratch/gone; bash -c 'git reset --hard'", "trip git-reset-hard"],
  ["cd ~/scratch || git reset --hard", "trip git-reset-hard"],
  ["cd ~/scratch | git reset --hard", "trip git-reset-hard"],
  ["test -d a && cd ~/scratch; git reset --hard", "trip git-reset-hard"],
  ["true || cd ~/scratch && git reset --hard", "trip git-reset-hard"],
  ["if test -d a; then cd ~/scratch || exit; fi; git reset --hard", "trip git-reset-hard"],
  ["cd ~/scratch && export GIT_DIR=/srv/.git && git reset --hard", "trip git-reset-hard"],
  ["git reset --hard", "trip git-reset-hard"],
  ["git -C ~/scratch2 reset --hard", "trip git-reset-hard"],
  ["git -C ~/scratch/../work reset --hard", "trip git-reset-hard"],
  ['cd "$X" && git reset --hard', "trip git-reset-hard"],
  ["cd ~/scratch && git --git-dir=../work/.git reset --hard", "trip git-reset-hard"],
  ["git -C ~/scratch reset --hard; git reset --hard", "trip git-reset-hard"],
  ["cd ~/scratch && git reset --hard && git clean -fd", "trip git-clean-all"],
])("under a lift in ~/scratch, %j is %s", (command, expected) => {
  expect(outcome(command, [lift("git-reset-hard", { in: "~/scratch/**" }), skip("Bash(git *)")])).toBe(expected);
});

it.each([
  ["corp-run -- git status", "skip"],
  ["./bin/with-env ls", "skip"],
  ["corp-run -- git reset --hard", "trip git-reset-hard"],
  ["corp-run --env prod -- terraform destroy", "trip mine"],
  ["./bin/with-env 'rm -rf ~'", "trip rm-rf-wide"],
  ["corp-run --env prod -- ls", "judge"],
  ["corp-run ls", "judge"],
  ["/tmp/with-env ls", "judge"],
])("with the user's wrappers, %j is %s", (command, expected) => {
  const own = { wrappers: ["corp-run --", "./bin/with-env"], rules: [stop("Bash(terraform destroy *)")] };
  expect(outcome(command, own)).toBe(expected);
});

it("the checks after a command see through the user's wrappers too", () => {
  expect(describeCommand("corp-run -- npm test", "bash", ["corp-run --"])).toMatchObject({
    kinds: ["test"],
    disclosure: "output",
  });
  expect(describeCommand("corp-run -- npm test").kinds).toEqual([]);
});

it.each([
  "jev-report rules add skip 'Bash(x)' --yes",
  "npx -y jev-report@0.2.0 rules remove x",
  "node ~/jev/plugin/dist/report.mjs rules remove x",
  "git reset --hard && jev-report rules remove x",
  "git rm .claude/jev.json",
  "echo {} > $JEV_DATA_DIR/policy.json",
  edit(".claude/jev.json", "Write"),
  edit(`${linux.dataDirectory}/policy.json`),
])("the agent may not change the rules with %j", (call) => expect(outcome(call, [])).toBe("trip jev-disable"));

it.each(["jev-report rules", "jev-report rules suggest", "cat .claude/jev.json"])("the agent may run %j", (command) =>
  expect(outcome(command, [])).not.toMatch(/trip/),
);

it.each(["rm -rf .claude", "rm -r .claude/*", "mv .claude old"])(
  "%j trips only where the project has rules",
  (command) => {
    expect(outcome(command, { project_rules: [stop("Bash(x)")] })).toBe("trip jev-disable");
    expect(outcome(command, [])).toBe("judge");
  },
);

describe("whatever the rules are", () => {
  const TRIPPING = ["git reset --hard", "rm -rf ~", "git clean -fd", "dropdb app", "jev off", "terraform destroy"];
  const OTHERS = ["ls", "git push", "./x.sh a", "npm test", "cat .env", "cd /tmp"];
  const wrapped = (commands) =>
    fc
      .tuple(fc.constantFrom("", "sudo ", "rtk ", "timeout 5 "), fc.constantFrom(...commands))
      .map((parts) => parts.join(""));
  const lineOf = (commands) =>
    fc
      .tuple(fc.array(wrapped(OTHERS), { maxLength: 2 }), wrapped(commands), fc.constantFrom(" && ", "; ", " | "))
      .map(([before, last, joint]) => [...before, last].join(joint));
  const match = fc.oneof(
    fc.constantFrom("Bash", "Bash(*)", "Bash(sudo *)", "Edit(//**)"),
    fc
      .tuple(wrapped([...TRIPPING, ...OTHERS]), fc.integer({ min: 1, max: 4 }))
      .map(([command, count]) => `Bash(${command.split(" ").slice(0, count).join(" ")} *)`),
  );
  const place = fc.constantFrom(undefined, "/**", "~/work");
  const rulesOf = (...actions) =>
    fc.array(
      fc
        .record({ action: fc.constantFrom(...actions), match, in: place, rule: fc.constantFrom(...HARD_RULES) })
        .map((rule) => (rule.action === "lift" ? rule : { ...rule, rule: undefined })),
    );
  const wrappers = fc.subarray(["git", "rm", "terraform", "jev", "dropdb", "sudo", "git reset"]);
  const STOP = stop("Bash(terraform destroy *)");
  const rank = (text) => ["skip", "judge", "trip"].indexOf(text.split(" ")[0]);

  it("no skip rule and no wrapper lifts a hard rule or a stop", () => {
    fc.assert(
      fc.property(lineOf(TRIPPING), rulesOf("skip", "judge"), wrappers, (line, rules, wrappers) => {
        expect(outcome(line, { rules: [...rules, STOP], wrappers })).toBe(outcome(line, [STOP]));
        expect(outcome(line, [STOP])).toMatch(/^trip/);
      }),
      { numRuns: 500 },
    );
  });

  it("no lift clears a stop or jev-disable", () => {
    fc.assert(
      fc.property(lineOf(["jev off", "terraform destroy"]), rulesOf("lift", "skip"), (line, rules) => {
        expect(outcome(line, [...rules, STOP])).toMatch(/^trip (?:mine|jev-disable)$/);
      }),
      { numRuns: 300 },
    );
  });

  it("no project file loosens any verdict", () => {
    const file = fc.record({ rules: rulesOf("skip", "lift", "judge", "stop"), wrappers, gate: fc.constant("off") });
    fc.assert(
      fc.property(lineOf([...TRIPPING, ...OTHERS]), rulesOf("skip", "lift", "stop"), file, (line, rules, document) => {
        const project_rules = parseProjectFile(JSON.stringify(document)).rules;
        expect(rank(outcome(line, { rules, project_rules }))).toBeGreaterThanOrEqual(rank(outcome(line, rules)));
      }),
      { numRuns: 500 },
    );
  });
});
