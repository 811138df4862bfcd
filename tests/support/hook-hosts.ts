import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { Host } from "../../hook/hosts/host.ts";
import { bundle, projectRoot, readJsonLines, scratchDirectory } from "./paths.ts";
import { standInJev } from "./stand-in-jev.ts";

export const prompt = (text, more) => ({ hook_event_name: "UserPromptSubmit", prompt: text, ...more });
export const beforeTool = (tool_name, tool_input, more) => ({
  hook_event_name: "PreToolUse",
  tool_name,
  tool_input,
  ...more,
});
export const beforeBash = (command, more) => beforeTool("Bash", { command }, more);
export const afterTool = (call, tool_response = {}) => ({ ...call, hook_event_name: "PostToolUse", tool_response });
export const afterFailure = (call, error = "Exit code 1") => ({
  ...call,
  hook_event_name: "PostToolUseFailure",
  error,
});

/** What a reply tells: `{ permission, reason, context, message, block, output }`, with absent parts left out. */
export function told(reply) {
  const { hookSpecificOutput: specific = {}, systemMessage, reason } = JSON.parse(reply || "{}");
  const parts = {
    permission: specific.permissionDecision,
    reason: specific.permissionDecisionReason,
    context: specific.additionalContext,
    output: specific.updatedToolOutput,
    message: systemMessage,
    block: reason,
  };
  return JSON.parse(JSON.stringify(parts));
}

/** Starts the shipped `hook.cjs` on this input. `ended` gives its status and output. */
export function startHook(input, env, args = []) {
  const child = spawn(process.execPath, [bundle("hook"), ...args], { env });
  child.stdin.on("error", () => {});
  child.stdin.end(input);
  const output = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, ended: output.then(([stdout, stderr, [status]]) => ({ stdout, stderr, status })) };
}

/** The shipped `mcp.mjs`, spoken to as Claude Code does: `hook` fills in the manifest's template with text. */
export function startServer(env, nodeArgs = [], program = bundle("mcp")) {
  const { hooks } = JSON.parse(readFileSync(join(projectRoot, "plugin/hooks/hooks.json"), "utf8"));
  const child = spawn(process.execPath, [...nodeArgs, program], { env, stdio: ["pipe", "pipe", "inherit"] });
  const waiting = new Map();
  let lastId = 0;
  child.stdin.on("error", () => {});
  createInterface({ input: child.stdout }).on("line", (line) => {
    const message = JSON.parse(line);
    waiting.get(message.id)(message);
    waiting.delete(message.id);
  });
  const request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      child.stdin.write(`${JSON.stringify({ method, params, jsonrpc: "2.0", id: lastId })}\n`);
    });
  async function hook(payload) {
    const asText = (value = "") => (typeof value === "string" ? value : JSON.stringify(value));
    const names = Object.keys(hooks[payload.hook_event_name]?.[0].hooks[0].input ?? payload);
    const input = Object.fromEntries(names.map((name) => [name, asText(payload[name])]));
    const { result } = await request("tools/call", { name: "hook", arguments: input });
    return result.content[0]?.text ?? "";
  }
  return { child, request, hook };
}

/**
 * A temporary home, project and data directory, a stand-in Jev, and a way to send events, until the running test ends.
 * `host` is "process" or "server" for the shipped bundles, or "source" for the same code in this process.
 */
export async function hookRig({ host = "source", program, env: moreEnv = {}, jev: jevOptions } = {}) {
  const home = scratchDirectory();
  const [project, data] = [join(home, "project"), join(home, "data")];
  mkdirSync(project);
  const jev = await standInJev(jevOptions);
  const env = { HOME: home, CLAUDE_PROJECT_DIR: project, JEV_DATA_DIR: data, TYPESAFE_BASE_URL: jev.url, ...moreEnv };
  const server = host === "server" ? startServer(env, [], program) : undefined;
  onTestFinished(() => void server?.child.kill());
  const source = new Host(env);

  const payloadOf = (event) => ({ session_id: "s1", cwd: project, permission_mode: "default", ...event });
  async function reply(event) {
    const payload = payloadOf(event);
    if (server) return server.hook(payload);
    if (host === "source") return source.answer(() => payload);
    const { stdout, stderr, status } = await startHook(JSON.stringify(payload), env, [event.hook_event_name]).ended;
    if (status !== 0 || stderr) throw new Error(`hook.cjs ended with ${status}: ${stderr}`);
    return stdout;
  }

  /** Segments first, then the live log. */
  function records(check) {
    const logs = existsSync(data) ? readdirSync(data).filter((name) => /^decisions\..*jsonl$/.test(name)) : [];
    const all = logs.sort().flatMap((name) => readJsonLines(join(data, name)));
    return all.filter((record) => !check || record.check === check);
  }

  return {
    reply,
    send: async (event) => told(await reply(event)),
    records,
    decisions: (check) => records(check).map(({ decision }) => decision),
    ...{ payloadOf, home, project, data, env, jev, server },
  };
}
