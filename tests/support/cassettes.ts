import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { replayCassette } from "../../analytics/offline/cassettes/replay-cassette.ts";
import { recordSession } from "../../fixtures/sessions/record-session.ts";
import { formatCassette } from "../../hook/cassette/format-entry.ts";
import { readCassette } from "../../hook/cassette/read-cassette.ts";
import { hookRig } from "./hook-hosts.ts";
import { bundle, readJsonLines, scratchDirectory } from "./paths.ts";
import { asLines } from "./run-report.ts";

/** `hookRig` with `JEV_RECORD` set to `cassette`. */
export async function recordingRig({ env, ...options } = {}) {
  const cassette = join(scratchDirectory(), "session.jsonl");
  return { cassette, ...(await hookRig({ ...options, env: { JEV_RECORD: cassette, ...env } })) };
}

/** Records a script (see fixtures/sessions/script.ts) into a scratch file, and gives its path. */
export async function scriptedCassette(script, name = "session", directory = scratchDirectory()) {
  const path = join(directory, `${name}.jsonl`);
  writeFileSync(path, formatCassette(await recordSession(name, script)));
  return path;
}

export const replayed = async (path, changes = {}) => (await replayCassette(readCassette(path), changes)).replay;

export const eventsIn = (path) => readJsonLines(path).filter((line) => line.event);

/** Lets `edit` change the parsed lines in place. */
export function editLines(path, edit) {
  const lines = readJsonLines(path);
  edit(lines);
  writeFileSync(path, asLines(lines));
}

export const editText = (path, edit) => writeFileSync(path, edit(readFileSync(path, "utf8")));

/** Like `runReport`, but a stand-in in this process can answer meanwhile. */
export async function reportAsking(jev, args, env = {}) {
  const child = spawn(process.execPath, [bundle("report"), ...args], {
    env: { HOME: scratchDirectory(), JEV_BASE_URL: jev.url, ...env },
  });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr };
}
