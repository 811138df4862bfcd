import { exec } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { beforeBash, hookRig, prompt } from "../support/hook-hosts.ts";
import { stepsOf } from "../support/manual.ts";
import { projectRoot, scratchDirectory } from "../support/paths.ts";
import { writeFiles } from "../support/run-report.ts";
import { transcript } from "../support/transcripts.ts";

const COMMANDS = ["git reset --hard", "./scripts/dev-check.sh --all", "git push"];

/** These need a registry or the real client, so tests/e2e/installed-package.test.ts and install.test.ts cover them. */
const INSTALLS = /^(?:npm (?:un)?install --global|claude plugin) /;

/** What each page promises that its commands show. */
const SHOWN = {
  "README.md": [/the rules stop 1, skip 0 .* leave 2 to Jev/],
  "docs/guides/first-look.md": [/Nothing was sent/, /No check failed/, /git-reset-hard 1/],
  "docs/guides/rules.md": [
    /1 of 3 calls in 1 session would have gone to Jev/,
    /1 of 3 calls in 1 session would have been skipped/,
    /trip \(no-destroy\): Use the pipeline/,
    /project:stop-\w+ stop Bash\(\.\/deploy\.sh prod \*\)/,
  ],
  "docs/guides/team-week.md": [/used team key/, /alice is off the team's policy: auto is 0.85, not 0.9/],
  "docs/guides/ci.md": [/No decision changed in 4 events/, /gate 2 1 2 0 0/, /gate quiet trip git-reset-hard/],
};

/** A user with the commands on their PATH, one past session, and a log of the same calls. */
async function newUser() {
  const [home, bin] = [scratchDirectory(), scratchDirectory()];
  for (const [name, path] of Object.entries(manifest.bin)) {
    writeFileSync(join(bin, name), `#!/bin/sh\nexec node "${join(projectRoot, path)}" "$@"\n`, { mode: 0o755 });
  }
  const own = { HOME: home, JEV_DATA_DIR: join(home, ".claude/jev"), TYPESAFE_API_KEY: "made-up-key-0123456789" };
  const past = transcript({ cwd: join(home, "scratch/shop") }).prompt("Get on with the work");
  for (const command of COMMANDS) past.bash(command);
  writeFiles({ ".claude/projects/-shop/a.jsonl": past.lines }, home);

  async function work(session_id, env) {
    const rig = await hookRig({ env: { ...own, ...env } });
    await rig.send(prompt("Get on with the work", { session_id }));
    const replies = [];
    for (const command of COMMANDS) replies.push(await rig.reply(beforeBash(command, { session_id })));
    return { ...rig, tripId: /t-[\da-f]{8}/.exec(replies[0])[0] };
  }
  const { env, project: cwd, tripId } = await work("first");

  const shell = (command) =>
    new Promise((resolve) => {
      const options = { cwd, env: { ...env, PATH: `${bin}:${process.env.PATH}` } };
      exec(command, options, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, output: stdout + stderr }));
    });

  async function type(command) {
    const [, policy, cassette] = /^JEV_POLICY_FILE=\$PWD\/(\S+) JEV_RECORD=(\S+) claude$/.exec(command) ?? [];
    if (cassette) {
      await work("recorded", { JEV_POLICY_FILE: join(cwd, policy), JEV_RECORD: join(cwd, cassette) });
      return { status: 0, output: "" };
    }
    const asks = / --ask| rules add | case /.test(command);
    return shell(command.replace("TRIP_ID", tripId) + (asks ? " --yes" : ""));
  }
  return { cwd, type };
}

test("every guide is followed here", () => {
  const guides = readdirSync(join(projectRoot, "docs/guides")).map((name) => `docs/guides/${name}`);
  expect(Object.keys(SHOWN)).toEqual(expect.arrayContaining(guides));
});

async function follow(page, { cwd, type }) {
  let shown = "";
  for (const { command, file, text } of stepsOf(page)) {
    if (file) writeFiles({ [file]: text }, cwd);
    else if (!INSTALLS.test(command)) {
      const { status, output } = await type(command);
      expect(status, `${command}\n${output}`).toBe(0);
      shown += output.replace(/\s+/g, " ");
    }
  }
  for (const promise of SHOWN[page]) expect(shown).toMatch(promise);
}

test.each(Object.keys(SHOWN))("the commands of %s work in their order", async (page) => follow(page, await newUser()));

test("the CI guide works for someone who has a skip rule of their own", async () => {
  const user = await newUser();
  expect((await user.type("jev-report rules add skip 'Bash(./scripts/dev-check.sh *)'")).status).toBe(0);
  await follow("docs/guides/ci.md", user);
});
