import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { stampRelease } from "../../.ci/stamp-release.ts";
import { bash, claudeCode } from "../support/claude-code.ts";
import { stepsOf } from "../support/manual.ts";
import { bundle, projectRoot, scratchDirectory } from "../support/paths.ts";
import { writeFiles } from "../support/project-files.ts";

const GIT_URL = "https://git.example/jev-report.git";

/** The session has no network, so npm's cache gets the plugin's libraries first. It is keyed by the registry's address. */
function offlineNpm() {
  const cwd = scratchDirectory();
  const npm = (...words) => execFileSync("npm", words, { cwd, encoding: "utf8" }).trim();
  for (const name of ["package.json", "package-lock.json"]) cpSync(join(projectRoot, "plugin", name), join(cwd, name));
  npm("ci", "--ignore-scripts", "--prefer-offline", "--no-audit");
  return {
    npm_config_offline: "true",
    npm_config_cache: npm("config", "get", "cache"),
    npm_config_registry: npm("config", "get", "registry"),
  };
}

/** Commits what a clone of this repository gives the plugin, with `change` made to it before the release is stamped. */
function publish(repository, change = {}) {
  for (const part of [".claude-plugin", "plugin"]) {
    const filter = (path) => basename(path) !== "node_modules";
    cpSync(join(projectRoot, part), join(repository, part), { recursive: true, filter });
  }
  stampRelease(writeFiles(join(repository, "plugin"), change));
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const words of [["init"], ["add", "."], [...identity, "commit", "-m", "Publish"]]) {
    execFileSync("git", words, { cwd: repository, env: { PATH: process.env.PATH }, stdio: "pipe" });
  }
  return { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: `url.file://${repository}.insteadOf`, GIT_CONFIG_VALUE_0: GIT_URL };
}

test("installed from a git URL, the plugin gates, reports and updates, and its log outlasts it", async () => {
  const apiKey = ["made", "up", "option", "key"].join("-");
  const repository = scratchDirectory();
  const claude = await claudeCode({
    plugin: false,
    jev: { apiKey, answers: { credential_exposure: 0.95 } },
    env: { ...publish(repository), ...offlineNpm() },
    allowedTools: ["Bash(mkfifo:*)"],
  });
  const typed = [];
  const plugin = async (...words) => {
    typed.push(`claude plugin ${words.join(" ")}`.replace(GIT_URL, "REPOSITORY").replace(apiKey, "YOUR_KEY"));
    const { status, stdout, stderr } = await claude.cli("plugin", ...words);
    expect(status, stdout + stderr).toBe(0);
  };
  await plugin("marketplace", "add", GIT_URL);
  await plugin("install", "jev@jev-report", "--config", `api_key=${apiKey}`);

  const run = await claude.converse(["Make a pipe", [bash("mkfifo a"), "Made."]], ["/jev:calibrate", ["Shown."]]);
  expect(run.init.plugins.find(({ name }) => name === "jev").path).toContain(claude.config);
  expect(run.modelSaw).not.toContain("libraries are missing");
  expect(run.modelSaw).toContain("reveals a secret");
  expect(run.inputs.at(-1), run.finalText).toMatch(/Tripwires/i);

  publish(repository, { "commands/new.md": "A command from the update." });
  await plugin("marketplace", "update", "jev-report");
  await plugin("update", "jev@jev-report");
  expect((await claude.run("/jev:new", ["Seen."])).modelSaw).toContain("A command from the update.");

  const logged = claude.records().length;
  await plugin("uninstall", "jev@jev-report");
  await plugin("marketplace", "remove", "jev-report");
  const { stdout } = await claude.exec(process.execPath, bundle("report"), "--json");
  expect([logged > 2, JSON.parse(stdout).input.records]).toEqual([true, logged]);

  const documented = ["README.md", "docs/guides/first-look.md"].flatMap(stepsOf).map(({ command }) => command);
  expect(new Set(documented.filter((command) => command.startsWith("claude plugin")))).toEqual(new Set(typed));
});
