import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { bash, claudeCode } from "../support/claude-code.ts";
import { projectRoot, scratchDirectory } from "../support/paths.ts";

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

/** A repository with what a clone of this one gives the plugin, and git settings that lead `GIT_URL` to it. */
function publish() {
  const repository = scratchDirectory();
  for (const part of [".claude-plugin", "plugin"]) {
    const filter = (path) => basename(path) !== "node_modules";
    cpSync(join(projectRoot, part), join(repository, part), { recursive: true, filter });
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const words of [["init"], ["add", "."], [...identity, "commit", "-m", "Publish"]]) {
    execFileSync("git", words, { cwd: repository, env: { PATH: process.env.PATH }, stdio: "pipe" });
  }
  return { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: `url.file://${repository}.insteadOf`, GIT_CONFIG_VALUE_0: GIT_URL };
}

test("installed from a git URL with only its key option, the plugin gates and reports", async () => {
  const apiKey = ["made", "up", "option", "key"].join("-");
  const claude = await claudeCode({
    plugin: false,
    jev: { apiKey, answers: { credential_exposure: 0.95 } },
    env: { ...publish(), ...offlineNpm() },
    allowedTools: ["Bash(mkfifo:*)"],
  });
  for (const words of [
    ["marketplace", "add", GIT_URL],
    ["install", "jev@jev-report", "--config", `api_key=${apiKey}`],
  ]) {
    const { status, stdout, stderr } = await claude.cli("plugin", ...words);
    expect(status, stdout + stderr).toBe(0);
  }

  const run = await claude.converse(["Make a pipe", [bash("mkfifo a"), "Made."]], ["/jev:calibrate", ["Shown."]]);
  expect(run.init.plugins.find(({ name }) => name === "jev").path).toContain(claude.config);
  expect(run.modelSaw).not.toContain("libraries are missing");
  expect(run.modelSaw).toContain("reveals a secret");
  expect(run.inputs.at(-1), run.finalText).toMatch(/Tripwires/i);
});
