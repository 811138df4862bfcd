import { PassThrough } from "node:stream";
import { HOOK_TOOL } from "../claude-code/hook-event.ts";
import { EVENT_BYTES, parseBounded, tooLarge } from "../claude-code/limits.ts";
import { isObject } from "../json.ts";
import { ignoreRepositoryEnv } from "../options/repository-env.ts";
import { Host } from "./host.ts";
import { splitLines } from "./split-lines.ts";

// `mcp.mjs`: the resident host. Claude Code does not revive a dead server, and shuns one that failed to start, so
// nothing here ends the process but the end of its pipes. Hook calls are answered here, and all else by the MCP SDK,
// whose own reader would close the connection on an oversized message.

const LINGER_MS = 4000;
/** Masking a longer call or result takes longer than starting a process, and every other call would wait for it. */
const LARGE_LENGTH = 256 * 1024;

// The plugin's .mcp.json sets every option's variable, after Claude Code has applied the settings.
ignoreRepositoryEnv(process.env, { keepPluginOptions: Boolean(process.env.CLAUDE_PLUGIN_ROOT) });
const host = new Host(process.env, "server");
const toSdk = new PassThrough();

process.on("uncaughtException", (error) => process.stderr.write(`jev: ${error?.name} in the MCP server\n`));
process.stderr.on("error", () => {});
process.stdout.on("error", () => process.exit(0));
process.stdin.on("data", splitLines(EVENT_BYTES, receive, refuseOversized));
// Calls in flight get to finish, and an idle process ends by itself before this fires.
process.stdin.on("close", () => setTimeout(() => process.exit(0), LINGER_MS).unref());
import("./serve-tools.ts").then(({ serveTools }) => serveTools(toSdk, process.stdout, process.env, () => host.session));

function receive(line: string): void {
  if (line.trim() === "") return;
  let message: unknown;
  try {
    message = parseBounded(line);
  } catch (error) {
    refuse(line.slice(0, 256), line.slice(-256), error as Error);
    return;
  }
  const { id, method, params } = isObject(message) ? message : ({} as Record<string, unknown>);
  if (method !== "tools/call" || !isObject(params) || params.name !== HOOK_TOOL) toSdk.write(`${line}\n`);
  else if (isObject(params._meta) && "claudecode/toolUseId" in params._meta) {
    respond(id, "Only Claude Code's hooks may call this tool.", true);
  } else answer(params.arguments, line.length).then((reply) => respond(id, reply));
}

/** What a process cannot take up is answered here, so that the hard rules need no file of the plugin. */
function answer(payload: unknown, length: number): Promise<string> {
  const answerHere = (): Promise<string> => host.answer(() => payload);
  const isLarge =
    length > LARGE_LENGTH && isObject(payload) && /^(?:Pre|Post)ToolUse/.test(`${payload.hook_event_name}`);
  if (!isLarge) return answerHere();
  return import("./answer-aside.ts").then(({ answerAside }) => answerAside(payload)).catch(answerHere);
}

function refuseOversized(start: string, end: string): void {
  refuse(start, end, tooLarge());
}

/** Answers a request that cannot be parsed, if its id can be found. A hook fails open; a tool says why it failed. */
function refuse(start: string, end: string, error: Error): void {
  const first = /^\s*\{(?:\s*"(?:jsonrpc|method)":\s*"[^"]*",)*\s*"id":\s*(\d+|"[\w-]*")/.exec(start);
  const last = /"id":\s*(\d+|"[\w-]*")(?:,\s*"jsonrpc":\s*"2.0")?\s*\}\s*$/.exec(end);
  const found = (first ?? last)?.[1];
  const id = found?.startsWith('"') ? found.slice(1, -1) : found && Number(found);
  if (!new RegExp(`"name":\\s*"${HOOK_TOOL}"`).test(start + end)) respond(id, error.message, true);
  else {
    const fail = (): never => {
      throw error;
    };
    host.answer(fail).then((reply) => respond(id, reply));
  }
}

function respond(id: unknown, text: string, isError?: true): void {
  if (typeof id !== "number" && typeof id !== "string") return;
  const result = { content: text ? [{ type: "text", text }] : [], isError };
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, result })}\n`);
}
