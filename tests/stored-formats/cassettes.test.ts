import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { formatCassette } from "../../hook/cassette/format-entry.ts";
import { readCassette } from "../../hook/cassette/read-cassette.ts";
import { editText, replayed, reportAsking } from "../support/cassettes.ts";
import { readJsonLines, scratchDirectory } from "../support/paths.ts";
import { runReport } from "../support/run-report.ts";
import { standInJev } from "../support/stand-in-jev.ts";

const stored = (name) => join(import.meta.dirname, name);

function copyOf(name, folder = scratchDirectory(), as = name) {
  cpSync(stored(name), join(folder, as));
  return join(folder, as);
}

function expectSlim(path) {
  expect(readJsonLines(path).filter(({ cassette }) => cassette !== 2)).toEqual([]);
  expect(readFileSync(path, "utf8")).not.toMatch(/\/home\/dev|café|unused/);
}

test("a version 2 cassette opens whole", async () => {
  const path = stored("cassette-v2.jsonl");
  expect(formatCassette(readCassette(path).entries)).toBe(readFileSync(path, "utf8"));
  // A later release may ask other questions, which is a miss and no fault of the format.
  expect(await replayed(path)).toMatchObject({ events: 7, changed: 0 });
});

test("updating a version 1 cassette takes out its paths and its unused text, and loses no line", async () => {
  const path = copyOf("cassette-v1.jsonl");
  expect(runReport(["replay", path, "--update"]).status).toBe(0);
  expectSlim(path);
  expect(await replayed(path)).toMatchObject({ events: 5, tool_calls: 1, answers: { scripted: 3 }, differences: [] });
});

test("a version 1 request that is no longer made goes, with the output that it quotes", async () => {
  const path = copyOf("cassette-v1-outputs.jsonl");
  editText(path, (text) => text.replaceAll('"settings":{}', '"settings":{"failure_notice":false,"stop_check":false}'));
  expect(runReport(["replay", path, "--update"]).status).toBe(0);
  expectSlim(path);
});

test("each version 1 cassette whose request has changed is named with the command that refreshes it", async () => {
  const folder = scratchDirectory();
  const paths = ["a.jsonl", "b.jsonl"].map((name) => copyOf("cassette-v1-outputs.jsonl", folder, name));
  editText(paths[1], (text) => text.replaceAll('"stored"', '"other"'));
  const { status, stdout } = runReport(["replay", folder]);
  const commands = [...stdout.matchAll(/jev-report (drift .*)/g)].map(([, command]) => command);
  expect([status, commands]).toEqual([1, paths.map((path) => `drift ${path} --refresh -o ${path}`)]);

  const jev = await standInJev();
  for (const command of commands) expect((await reportAsking(jev, command.split(" "))).status).toBe(0);
  expect(JSON.stringify(jev.calls)).not.toMatch(/unused|left out \w/);
  expect(runReport(["replay", folder, "--check"]).status).toBe(0);
  for (const path of paths) expectSlim(path);
});
