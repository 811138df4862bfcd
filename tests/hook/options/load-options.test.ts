import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadOptions } from "../../../hook/options/load-options.ts";
import { readOptionsInForce } from "../../../hook/options/options-in-force.ts";
import { DEFAULT_SETTINGS } from "../../../hook/options/settings.ts";
import { beforeBash, hookRig } from "../../support/hook-hosts.ts";
import { scratchDirectory } from "../../support/paths.ts";

function policyFile(content) {
  const path = join(scratchDirectory(), "policy.json");
  writeFileSync(path, content);
  return path;
}

test("with nothing set, the defaults hold and Jev is not asked", () => {
  expect(loadOptions({})).toMatchObject({ settings: DEFAULT_SETTINGS, canAsk: false, origins: {}, problems: [] });
});

test.each([
  [{ CLAUDE_PLUGIN_OPTION_AUTO_THRESHOLD: "0.9", JEV_AUTO_THRESHOLD: "0.8" }, 0.9, "plugin option"],
  [{ CLAUDE_PLUGIN_OPTION_AUTO_THRESHOLD: "", JEV_AUTO_THRESHOLD: " .8 " }, 0.8, "JEV_AUTO_THRESHOLD"],
  [{ CLAUDE_PLUGIN_OPTION_AUTO_THRESHOLD: `\${user_config.auto_threshold}` }, 0.7, "policy file"],
  [{ CLAUDE_PLUGIN_OPTION_AUTO_THRESHOLD: "85", JEV_AUTO_THRESHOLD: "0,8" }, 0.7, "policy file"],
])("%j over a policy file gives %d", (env, auto, origin) => {
  const { settings, origins } = loadOptions({ ...env, JEV_POLICY_FILE: policyFile('{"auto":0.7,"gate":"strict"}') });
  expect([settings.bars.auto, origins.auto_threshold, settings.gate]).toEqual([auto, origin, "strict"]);
});

test("an unset plugin option does not blank the shell's key", () => {
  expect(loadOptions({ CLAUDE_PLUGIN_OPTION_API_KEY: "", TYPESAFE_API_KEY: "k\r\n" })).toMatchObject({
    apiKey: "k",
    canAsk: true,
  });
});

test.each([
  [{ JEV_GATE: "loud" }, 'gate (JEV_GATE) must be one of off, advisory, strict, enforce, not "loud"'],
  [{ JEV_STOP_CHECK: "maybe" }, "must be true or false"],
  [{ JEV_POLICY_FILE: "package.json" }, "must be a full path"],
  [{ JEV_POLICY_FILE: "/no/such/policy.json" }, "cannot be read"],
  [{ JEV_POLICY_FILE: "/dev/zero" }, "must be a file"],
])("%j falls back, and says why", (env, problem) => {
  expect(loadOptions(env)).toMatchObject({ settings: DEFAULT_SETTINGS, problems: [expect.stringContaining(problem)] });
});

test.each([{}, { TYPESAFE_BASE_URL: "https://other.example" }])(
  "a mistyped address sends nothing anywhere: %j",
  (env) => {
    expect(loadOptions({ ...env, JEV_API_KEY: "k", JEV_BASE_URL: "gateway.example/jev" }).canAsk).toBe(false);
  },
);

test("hooks record what is in force, with no key or password in it", async () => {
  const key = ["made", "up", "key", "for", "status"].join("-");
  const env = { CLAUDE_PLUGIN_OPTION_API_KEY: key, JEV_PRIVACY: key, JEV_POLICY_FILE: policyFile('{"review":0.5}') };
  const rig = await hookRig({ env });
  rig.env.JEV_BASE_URL = rig.jev.url.replace("//", "//me:hush@");
  expect(readOptionsInForce(rig.data)).toBeUndefined();
  const { message } = await rig.send({ hook_event_name: "SessionStart" });

  const saved = readOptionsInForce(rig.data);
  expect(saved.options).toContainEqual({ name: "api_key", value: "set", from: "plugin option" });
  expect(saved.options).toContainEqual({ name: "privacy", value: "masked", from: "default" });
  expect(saved).toMatchObject({ bars: { review: 0.5 }, problems: [expect.stringContaining("JEV_PRIVACY")] });
  expect(JSON.stringify(saved)).not.toMatch(new RegExp(`${key}|hush`));
  expect(message).toContain("A setting was ignored: privacy");
});

test("a resident host follows a change to the policy file", async () => {
  const path = policyFile('{"auto":0.95}');
  const rig = await hookRig({ env: { JEV_POLICY_FILE: path }, jev: { answers: { credential_exposure: 0.9 } } });
  await rig.send(beforeBash("./run"));
  writeFileSync(path, '\uFEFF{\r\n "auto": 0.9\r\n}\r\n');
  await rig.send(beforeBash("./run"));
  expect(rig.decisions()).toEqual(["silent-uncertain", "note"]);
});
