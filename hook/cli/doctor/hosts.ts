import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { HOOK_TOOL } from "../../claude-code/hook-event.ts";
import type { JsonObject } from "../../json.ts";
import { shippedBundle } from "../shipped.ts";

const TIMEOUT_MS = 20_000;

export interface Place {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** The two ways in which Claude Code runs the hooks. Each sends events in turn and gives the text of each reply. */
export const HOSTS: Record<string, (events: JsonObject[], place: Place) => Promise<string[]>> = {
  async "hook.cjs"(events, place) {
    const replies: string[] = [];
    for (const event of events) {
      const { child, ended } = start([shippedBundle("hook"), String(event.hook_event_name)], place);
      child.stdin.end(JSON.stringify(event));
      replies.push(await text(child.stdout));
      const failure = await ended;
      if (failure) throw new Error(failure);
    }
    return replies;
  },

  "mcp.mjs": (events, place) =>
    withServer(place, async (request) => {
      const replies: string[] = [];
      for (const event of events) {
        // Claude Code passes every field as a string.
        const fields = Object.entries(event).map(([name, value]) => [
          name,
          typeof value === "string" ? value : JSON.stringify(value),
        ]);
        const { content } = await request("tools/call", { name: HOOK_TOOL, arguments: Object.fromEntries(fields) });
        replies.push(content?.[0]?.text ?? "");
      }
      return replies;
    }),
};

type Request = (
  method: string,
  params: JsonObject,
) => Promise<{ content?: { text: string }[]; tools?: { name: string }[] }>;

export async function withServer<T>(place: Place, use: (request: Request) => Promise<T>): Promise<T> {
  const { child, ended } = start([shippedBundle("mcp")], place);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const request: Request = async (method, params) => {
    send({ id: ++id, method, params });
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = JSON.parse(line.value);
      if (message.id !== id) continue;
      if (message.error) throw new Error(`it refused ${method}: ${message.error.message}`);
      return message.result;
    }
    throw new Error((await ended) ?? `it ended without answering ${method}`);
  };
  try {
    await request("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "jev doctor", version: "1" },
    });
    send({ method: "notifications/initialized" });
    return await use(request);
  } finally {
    child.kill();
    await ended;
  }
}

/** `ended` says what went wrong, if anything did. */
function start(
  args: string[],
  place: Place,
): { child: ChildProcessWithoutNullStreams; ended: Promise<string | undefined> } {
  const child = spawn(process.execPath, args, { ...place, timeout: TIMEOUT_MS });
  child.stdin.on("error", () => {});
  const stderr = text(child.stderr);
  const ended = new Promise<string | undefined>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", async (status) => {
      const cause = /^\w*Error\b.{0,200}/m.exec(await stderr)?.[0];
      if (status === null) resolve(`it gave no answer in ${TIMEOUT_MS / 1000} s`);
      else resolve(status === 0 ? undefined : `it ended with status ${status}${cause ? `: ${cause}` : ""}`);
    });
  });
  return { child, ended };
}
