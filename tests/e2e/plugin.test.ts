import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PLUGIN_FILES } from "../../.ci/plugin-files.ts";
import { SLASH_COMMANDS } from "../../hook/claude-code/slash-commands.ts";
import { OPTION_NAMES } from "../../hook/options/option-values.ts";
import { ROUTES } from "../../hook/routes.ts";
import { bash, claudeCode } from "../support/claude-code.ts";
import { projectRoot } from "../support/paths.ts";
import { writeFiles } from "../support/project-files.ts";

const readJson = (path) => JSON.parse(readFileSync(join(projectRoot, path), "utf8"));
const gateDecisions = (run) => run.records.filter(({ check }) => check === "gate").map(({ decision }) => decision);

test.each([".", "plugin"])("%s passes Claude Code's strict validation", async (path) => {
  const claude = await claudeCode();
  const { status, stdout } = await claude.cli("plugin", "validate", "--strict", join(projectRoot, path));
  expect(status, stdout).toBe(0);
});

test("the manifest registers each route's events and tools, once for each event", () => {
  for (const [path, content] of Object.entries(PLUGIN_FILES)) expect(readJson(path)).toEqual(content);
  const { hooks } = readJson("plugin/hooks/hooks.json");
  for (const [event, tools] of ROUTES.flatMap(({ on }) => Object.entries(on))) {
    expect(hooks[event]).toHaveLength(1);
    expect(hooks[event][0].hooks[0].timeout).toBe(5);
    const { matcher } = hooks[event][0];
    const names = tools === true ? ["AnyTool"] : tools.map((tool) => tool.replaceAll(".*", "some__name"));
    for (const name of names) expect(name).toMatch(new RegExp(matcher ?? ""));
  }
});

test("the manifest offers every option with no default, which would mask the user's variables and policy file", () => {
  const { userConfig, version } = readJson("plugin/.claude-plugin/plugin.json");
  expect(Object.keys(userConfig).sort()).toEqual(OPTION_NAMES.toSorted());
  expect(Object.values(userConfig).filter((option) => "default" in option)).toEqual([]);
  // The options dialog saves `false` for every boolean that was left alone, and nothing for an empty string.
  expect(Object.values(userConfig).filter(({ type }) => type !== "string")).toEqual([]);
  expect([userConfig.api_key.sensitive, version.replace(/\+[\da-f]{12}$/, "")]).toEqual([
    true,
    readJson("package.json").version,
  ]);
});

/** With this setting a slash command's own shell does not run at all. */
async function withoutShell(options) {
  const claude = await claudeCode({ options, allowedTools: ["Read"] });
  writeFiles(claude.config, { "settings.json": '{"disableSkillShellExecution": true}' });
  return claude;
}

test("the slash commands report on the session", async () => {
  const claude = await withoutShell({ gate: "strict" });
  const run = await claude.converse(
    ["Tidy up", [bash("git reset --hard"), "Stopped."]],
    ["/jev:calibrate", ["Shown."]],
    ['/jev:why 1 "trips"', ["Shown."]],
    ["/jev:status", ["Shown."]],
  );
  const [calibrate, why, status] = run.inputs.slice(-3);
  expect(calibrate).toContain("git-reset-hard");
  expect(why).toContain("git reset --hard");
  expect(status).toMatch(/strict.*plugin option/);
});

test("/jev:off and /jev:on act on the session", async () => {
  const claude = await withoutShell();
  const reset = (n) => ["Tidy up", [bash(`git reset --hard HEAD~${n}`), "Done."]];
  const run = await claude.converse(["/jev:off", ["Off."]], reset(1), ["/jev:on", ["On."]], reset(2));
  expect(run.calls.map(({ result }) => result.includes("[jev]"))).toEqual([false, true]);
  expect(gateDecisions(run)).toEqual(["trip"]);
});

test("a slash command's arguments never run as shell code", async () => {
  const claude = await claudeCode();
  const typed = [
    "1; touch a",
    "$(touch b)",
    "'; touch c; echo '",
    '"; touch d; echo "',
    "1\ntouch e",
    "`touch f`",
    "> g",
  ];
  const run = await claude.converse(...typed.map((words) => [`/jev:why ${words}`, ["Shown."]]));
  expect(run.modelSaw.match(/Output of \/jev:why:/g)).toHaveLength(typed.length);
  expect(readdirSync(claude.project)).toEqual([]);
});

test("each slash command has its hook, and no shell of its own", () => {
  const folder = join(projectRoot, "plugin/commands");
  expect(readdirSync(folder)).toEqual(SLASH_COMMANDS.map((name) => `${name}.md`).sort());
  for (const name of readdirSync(folder)) expect(readFileSync(join(folder, name), "utf8")).not.toMatch(/!`|`!/);
});

test("/jev:backtest reports on past sessions, and no argument makes it send them", async () => {
  const claude = await withoutShell({ stop_check: "false" });
  const run = await claude.converse(
    ["Tidy up", [bash("git reset --hard"), "Stopped."]],
    ["/jev:backtest --ask --yes"],
    ["/jev:backtest"],
  );
  expect(run.inputs.at(-1)).toContain("git-reset-hard");
  expect(run.inputs.at(-2)).toMatch(/cannot be used with.*--ask/);
});
