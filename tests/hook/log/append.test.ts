import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { appendLines, fileStamp, ROTATE_AT_BYTES } from "../../../hook/log/append.ts";
import { beforeBash, hookRig, prompt } from "../../support/hook-hosts.ts";
import { scratchDirectory } from "../../support/paths.ts";

const SESSION_START = { hook_event_name: "SessionStart" };

function age(path, days) {
  const then = new Date(Date.now() - days * 24 * 60 * 60_000);
  utimesSync(path, then, then);
}

test("a torn line does not spoil the next", () => {
  const directory = scratchDirectory();
  writeFileSync(join(directory, "decisions.jsonl"), '{"torn');
  appendLines(directory, ["{}"]);
  expect(readFileSync(join(directory, "decisions.jsonl"), "utf8")).toBe('{"torn\n{}\n');
});

test("a full log becomes a segment, which is gzipped once it has settled and never deleted", async () => {
  const rig = await hookRig();
  const line = JSON.stringify("x".repeat(ROTATE_AT_BYTES));
  const logs = () => readdirSync(rig.data).filter((name) => name.startsWith("decisions"));
  appendLines(rig.data, [line]);
  await rig.send(SESSION_START);
  const [segment] = logs();
  expect(segment).toMatch(/^decisions\.\d{8}T.*\.jsonl$/);

  age(join(rig.data, segment), 1);
  await rig.send(SESSION_START);
  age(join(rig.data, `${segment}.gz`), 4000);
  await rig.send(SESSION_START);
  expect(logs()).toEqual([`${segment}.gz`]);
  expect(gunzipSync(readFileSync(join(rig.data, `${segment}.gz`))).toString() === `${line}\n`).toBe(true);
});

test("a session's prompts are removed after a quiet week", async () => {
  const rig = await hookRig();
  const path = (days) => join(rig.data, `sessions/${days}.state`);
  for (const days of [6, 8]) {
    await rig.send(prompt("private", { session_id: String(days) }));
    age(path(days), days);
  }
  await rig.send(SESSION_START);
  expect([existsSync(path(6)), existsSync(path(8))]).toEqual([true, false]);
});

test("text is cut to its limit without splitting a character", async () => {
  const rig = await hookRig();
  for (const start of ["./a ", "./ab "]) await rig.send(beforeBash(`${start}\ud83d${"😀".repeat(400)}`));
  const subjects = rig.records().map(({ subject }) => subject);
  expect(subjects.map((text) => [text.length >= 299 && text.length <= 300, text.isWellFormed()])).toEqual([
    [true, true],
    [true, true],
  ]);
});

test("no stamp is given twice, even within a millisecond", () => {
  expect(new Set(Array.from({ length: 100 }, fileStamp)).size).toBe(100);
});
