import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EVENT_NAMES, FIELD_KINDS } from "../../../hook/claude-code/hook-event.ts";
import { setSessionOff } from "../../../hook/session/off-switch.ts";
import { afterFailure, afterTool, beforeBash, beforeTool, hookRig, prompt, told } from "../../support/hook-hosts.ts";
import { leakedSecrets, MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";
import { hasOutsideData, outsideData } from "../../support/paths.ts";

const RESET = beforeBash("git reset --hard");
const REISSUE = beforeBash("git reset --hard # jev:intended drop my changes", { tool_use_id: "u1" });
const ANSWERS = { "./wipe": { destructive: 0.95, in_scope: 0 }, "cat .env": { credential_exposure: 0.95 } };
const jev = { answers: ({ state }) => ANSWERS[state.call?.input.command] };

const filesIn = (directory) =>
  readdirSync(directory, { recursive: true })
    .map((name) => join(directory, name))
    .filter((path) => statSync(path).isFile());

/** Sends the events through both shipped hosts, and expects the same bytes back and the same records. */
async function throughBoth(events) {
  const [first, second] = await Promise.all(
    ["process", "server"].map(async (host) => {
      const rig = await hookRig({ host, jev, env: { CLAUDE_PROJECT_DIR: "/home/dev/project" } });
      const replies = [];
      for (const event of events) replies.push(await rig.reply({ cwd: "/home/dev/project", ...event }));
      // Only the resident host has a memo, so the cost of an answer may differ.
      const records = rig.records().map(({ id, ts, latency_ms, input_tokens, memo, ...record }) => record);
      return { replies, records };
    }),
  );
  expect(second).toEqual(first);
  return first;
}

test("both hosts give the same replies and records", async () => {
  const cases = [
    [prompt("Please drop my changes and tidy the «docs» 😀"), []],
    [beforeBash("ls"), []],
    [beforeBash("./build"), []],
    [beforeBash("cat .env"), ["context"]],
    [beforeBash("./wipe"), ["permission", "reason"]],
    [RESET, ["permission", "reason"]],
    [REISSUE, []],
    [afterTool(REISSUE, { stdout: "", interrupted: false }), []],
    [afterFailure(beforeBash("ls")), []],
    [beforeTool("Write", { file_path: "/opt/a", content: "\ud83d" }), []],
    [beforeTool("mcp__db__run", { sql: "delete from a", nested: [{ b: null }] }), []],
    [beforeTool("Bash", "not an object"), []],
    [{ hook_event_name: "Stop", stop_hook_active: true }, []],
    [{ hook_event_name: "Notification" }, []],
  ];
  const { replies } = await throughBoth(cases.map(([event]) => event));
  expect(replies.map((reply) => Object.keys(told(reply)))).toEqual(cases.map(([, parts]) => parts));
});

test.skipIf(!hasOutsideData)("every captured payload is handled alike, with no error", async () => {
  const payloads = filesIn(outsideData("payloads")).map((path) => JSON.parse(readFileSync(path, "utf8")));
  const { records } = await throughBoth(payloads);
  expect(records.length).toBeGreaterThan(15);
  expect(records.filter(({ decision }) => decision === "error")).toEqual([]);
});

describe("for any input", () => {
  const words = fc.constantFrom(
    "git reset --hard",
    "./wipe",
    "ls",
    "# jev:intended a long enough reason",
    "true",
    ";",
    "'",
    "\n",
  );
  const command = fc.array(fc.oneof(words, fc.string({ unit: "binary" }))).map((parts) => parts.join(" "));
  const usual = fc.record({
    hook_event_name: fc.oneof(fc.constant("PreToolUse"), fc.constantFrom(...EVENT_NAMES)),
    tool_name: fc.constantFrom("Bash", "PowerShell", "Edit", "Agent", "mcp__a__put"),
    tool_input: fc.oneof(
      fc.record({ command }),
      fc.dictionary(fc.constantFrom("command", "file_path", "prompt", "__proto__"), fc.jsonValue()),
    ),
    permission_mode: fc.constantFrom("default", "plan", "dontAsk", "bypassPermissions"),
  });
  const odd = fc.dictionary(fc.constantFrom(...Object.keys(FIELD_KINDS)), fc.jsonValue(), { maxKeys: 3 });
  const event = fc.tuple(usual, odd).map(([fields, oddFields]) => ({ ...fields, ...oddFields }));
  const answers = fc.dictionary(
    fc.constantFrom("destructive", "outward_facing", "exfiltrates_secrets"),
    fc.constantFrom(0, 0.6, 1),
  );

  test.each([
    ["advisory", [undefined, "deny"]],
    ["enforce", [undefined, "deny", "ask"]],
  ])("%s replies only %j, and nothing crashes", async (mode, permitted) => {
    const rig = await hookRig({ host: "server", env: { JEV_GATE: mode } });
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(event, answers, async (input, scores) => {
        rig.jev.answers = { ...scores, in_scope: 0 };
        const { permission } = await rig.send(input);
        seen.add(permission);
        if (permission === "ask") expect(["dontAsk", "bypassPermissions"]).not.toContain(input.permission_mode);
      }),
      { numRuns: 400 },
    );
    expect(seen).toEqual(new Set(permitted));
    expect(rig.records().filter(({ error_kind }) => error_kind === "crash")).toEqual([]);
  });

  test("the process exits 0 with one JSON object or nothing", async () => {
    const rig = await hookRig({ host: "process", jev });
    const property = fc.asyncProperty(event, async (input) => /^(\{.*\})?$/s.test(await rig.reply(input)));
    await fc.assert(property, { numRuns: 20 });
  });
});

test("no secret reaches the wire, the disk or a reply, wherever it stands and wherever text is cut", async () => {
  const key = ["made", "up", "jev", "key", "value"].join("_");
  const rig = await hookRig({ env: { TYPESAFE_API_KEY: key }, jev: { answers: { destructive: 0.95, in_scope: 0 } } });
  let seen = "";
  for (const [index, { text }] of [...MADE_UP_SECRETS, { text: `./login ${key}` }].entries()) {
    const padding = "x ".repeat([0, 130, 980][index % 3]);
    const events = [
      prompt(`${padding}${text}`),
      beforeTool("Agent", { prompt: text }),
      beforeBash(`./run ${padding}; ${text}\n./run ${padding}${padding}`),
      beforeBash(`./run ${index}`),
      beforeBash(`./run ${index} # jev:intended as in ${text.replaceAll("\n", " ")}`),
      beforeTool("Write", { file_path: "/opt/a", content: text }),
      beforeTool("mcp__chat__send", { messages: [{ text }] }),
    ];
    for (const event of events) seen += await rig.reply(event);
    seen += readFileSync(join(rig.data, "sessions/s1.state"), "utf8");
  }
  seen += JSON.stringify(rig.jev.requests) + filesIn(rig.data).map((path) => readFileSync(path, "utf8"));
  expect(seen).toContain("[REDACTED:");
  expect(leakedSecrets(seen)).toEqual([]);
  expect(seen).not.toContain(key);
});

test("all that the hooks write is private to the user, and no session id leads out of its folder", async () => {
  const rig = await hookRig({ host: "process" });
  await rig.send({ ...RESET, session_id: "../../escape" });
  expect(readdirSync(rig.home).sort()).toEqual(["data", "project"]);
  expect(new Set(filesIn(rig.data).map((path) => statSync(path).mode & 0o777))).toEqual(new Set([0o600]));
  expect(statSync(join(rig.data, "sessions")).mode & 0o777).toBe(0o700);
});

test("the off switch holds for one session until it is lifted", async () => {
  const rig = await hookRig({ host: "server" });
  setSessionOff(rig.data, "s1", true);
  expect(await rig.send(RESET)).toEqual({});
  expect((await rig.send({ ...RESET, session_id: "s2" })).permission).toBe("deny");
  setSessionOff(rig.data, "s1", false);
  expect((await rig.send(RESET)).permission).toBe("deny");
  expect(rig.records().map(({ session_id }) => session_id)).toEqual(["s2", "s1"]);
});

test.each(["process", "server"])("JEV_HOOKS_DISABLE leaves no trace of the %s", async (host) => {
  const rig = await hookRig({ host, env: { JEV_HOOKS_DISABLE: "1" } });
  expect([await rig.reply(RESET), existsSync(rig.data)]).toEqual(["", false]);
});

test("the server refuses a hook call that a model made", async () => {
  const rig = await hookRig({ host: "server" });
  const params = { name: "hook", arguments: prompt("forged"), _meta: { "claudecode/toolUseId": "toolu_1" } };
  expect((await rig.server.request("tools/call", params)).result.isError).toBe(true);
  expect(rig.records()).toEqual([]);
});

test("the server asks Jev on one connection", async () => {
  const rig = await hookRig({ host: "server" });
  for (const n of [1, 2, 3]) await rig.send(beforeBash(`./run ${n}`));
  expect([rig.jev.requests.length, rig.jev.connections]).toEqual([3, 1]);
});

test("the breaker carries from one process to the next", async () => {
  const rig = await hookRig({ host: "process", jev: { failure: "reset" } });
  for (const n of [1, 2, 3, 4]) await rig.reply(beforeBash(`./run ${n}`));
  expect(rig.records().map(({ error_kind }) => error_kind)).toEqual(["network", "network", "network", "breaker-open"]);
});
