import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { bundle } from "./paths.ts";

/** Writes the lines of a made-up session in Claude Code's format. Each step returns the session, and takes a second. */
export function transcript({
  id = randomUUID(),
  cwd = "/home/dev/shop",
  start = "2026-11-02T10:00:00Z",
  ...common
} = {}) {
  let at = Date.parse(start);
  const lines = [];
  function line(type, fields) {
    at += 1000;
    const own = { parentUuid: lines.at(-1)?.uuid ?? null, uuid: randomUUID(), timestamp: new Date(at).toISOString() };
    lines.push({ ...own, sessionId: id, cwd, ...common, type, ...fields });
    return session;
  }
  const session = {
    id,
    lines,
    line,
    prompt: (content, fields) => line("user", { message: { role: "user", content }, ...fields }),
    says: (words) => line("assistant", { message: { id: randomUUID(), content: [{ type: "text", text: words }] } }),
    uses: (callId, name, input) =>
      line("assistant", { message: { id: randomUUID(), content: [{ type: "tool_use", id: callId, name, input }] } }),
    gets: (callId, content, { is_error, ...fields } = {}) =>
      session.prompt([{ type: "tool_result", tool_use_id: callId, content, is_error }], fields),
    bash(command, output = "", fields = {}) {
      const callId = `toolu_${randomUUID()}`;
      return session.uses(callId, "Bash", { command }).gets(callId, output, fields);
    },
  };
  return session;
}

/** Starts the shipped `jev-report` without blocking, so that a stand-in in this process can answer it. */
export function startReport(args, env) {
  const child = spawn(process.execPath, [bundle("report"), ...args], {
    env: { PATH: process.env.PATH, TZ: "UTC", ...env },
  });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]).then(
    ([stdout, stderr, [status, signal]]) => ({ status, signal, stdout, stderr }),
  );
  return Object.assign(ended, { child });
}
