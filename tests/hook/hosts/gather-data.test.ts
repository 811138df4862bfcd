import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { gatherData } from "../../../hook/hosts/gather-data.ts";
import { appendLines } from "../../../hook/log/append.ts";
import { beforeBash, hookRig, prompt, startHook } from "../../support/hook-hosts.ts";
import { projectRoot, readJsonLines, scratchDirectory } from "../../support/paths.ts";
import { writeFiles } from "../../support/project-files.ts";
import { reportJson } from "../../support/run-report.ts";

const SEGMENT = "decisions.20260101T000000000Z-1.jsonl";
const line = (id) => `${JSON.stringify({ v: 1, id })}\n`;
const JEVWIRE = '{"ts":"2026-01-01T00:00:00Z","event":"Stop","decision":"allow"}\n';

function machine(files) {
  const config = scratchDirectory();
  const [former, data] = [writeFiles(join(config, "plugins/data"), files), join(config, "jev")];
  const ids = (stem = "decisions", folder = data) =>
    readdirSync(folder)
      .filter((name) => name.startsWith(`${stem}.`))
      .flatMap((name) => readJsonLines(join(folder, name)).map(({ id }) => id))
      .sort();
  return { env: { HOME: config, CLAUDE_CONFIG_DIR: config }, former, data, ids };
}

test("files of the same name from two marketplaces all arrive, once", async () => {
  const names = ["decisions.jsonl", SEGMENT, "labels.jsonl", "cassettes/s.jsonl", "memory.jsonl"];
  const files = ["a", "b"].flatMap((market) => names.map((name, n) => [`jev-${market}/${name}`, line(market + n)]));
  const { env, former, data, ids } = machine(Object.fromEntries(files));
  expect([await gatherData(env), await gatherData(env)]).toEqual([[], []]);
  expect([ids(), ids("labels"), ids("s", join(data, "cassettes")), ids("memory")].join(" ")).toBe(
    "a0,a1,b0,b1 a2,b2 a3,b3 a4,b4",
  );
  expect(readdirSync(join(former, "jev-a"), { recursive: true })).toEqual(["cassettes"]);
});

test("jevwire's files stay, and our records are copied out of a log that both wrote", async () => {
  const files = {
    "jev-brainwires-jevwire/decisions.jsonl": JEVWIRE,
    "jev-brainwires-jevwire/sessions/s.json": "{}",
    "jev/decisions.1.jsonl": line("a") + JEVWIRE,
    "jev/decisions.jsonl": JEVWIRE + line("b"),
  };
  const { env, former, ids } = machine(files);
  await gatherData(env);
  for (const [name, text] of Object.entries(files)) expect(readFileSync(join(former, name), "utf8")).toBe(text);
  appendLines(join(former, "jev"), [line("c").trim()]);
  await gatherData(env);
  expect(ids()).toEqual(["a", "b", "c"]);
});

const hasOtherFileSystem = existsSync("/dev/shm") && statSync("/dev/shm").dev !== statSync(tmpdir()).dev;

test.for([false, true])("a write that comes late is kept (across file systems: %s)", async (across, { skip }) => {
  skip(across && !hasOtherFileSystem);
  const { env, former, data, ids } = machine({ "jev-a/decisions.jsonl": line("a"), "jev-a/labels.jsonl": line("l") });
  if (across) {
    const elsewhere = mkdtempSync("/dev/shm/jev-test-");
    onTestFinished(() => rmSync(elsewhere, { recursive: true }));
    symlinkSync(elsewhere, data);
  }
  const writer = openSync(join(former, "jev-a/decisions.jsonl"), "a");
  await gatherData(env);
  expect(ids()).toEqual(["a"]);
  writeSync(writer, line("b"));
  closeSync(writer);
  appendLines(join(former, "jev-a"), [line("c").trim()]);
  await gatherData(env, Date.now() + 120_000);
  expect([ids(), ids("labels"), readdirSync(join(former, "jev-a"))]).toEqual([["a", "b", "c"], ["l"], []]);
});

test("movers that race, beside a writer, finish what a killed one left", async () => {
  const { env, former, data, ids } = machine({ [`jev-a/${SEGMENT}`]: line("set aside") });
  writeFiles(data, { "move.lock": "999999999" });
  const written = ["set aside"];
  const writing = setInterval(
    () => appendLines(join(former, "jev-a"), [line(written[written.push(`r${written.length}`) - 1]).trim()]),
    1,
  );
  await Promise.all(
    [1, 2, 3, 4].map((n) => startHook(JSON.stringify(prompt("Hi", { session_id: `s${n}` })), env).ended),
  );
  clearInterval(writing);
  await gatherData(env);
  expect(ids().filter((id) => id.length < 24)).toEqual(written.sort());
});

test("a session that was off stays off, for both releases", async () => {
  const { env, former } = machine({ "jev-a/sessions/s1.off": "" });
  const rig = await hookRig({ env: { ...env, JEV_DATA_DIR: "" } });
  await rig.send({ hook_event_name: "SessionStart", source: "resume" });
  expect(await rig.send(beforeBash("git reset --hard"))).toEqual({});
  expect(existsSync(join(former, "jev-a/sessions/s1.off"))).toBe(true);
});

test.each(["rm -rf ~/.claude/jev", "touch ~/.claude/jev/sessions/s.off", "rm -r ~/.claude/plugins"])(
  "%s trips",
  async (command) => {
    const rig = await hookRig({ host: "process", env: { JEV_DATA_DIR: "" } });
    expect((await rig.send(beforeBash(command))).reason).toContain("jev-disable");
  },
);

test("the report finds labels that were moved beside others, and takes them for no log", async () => {
  const stored = (name) => readFileSync(join(projectRoot, "fixtures/demo", name), "utf8");
  const { env, data } = machine({
    "jev-a/decisions.jsonl": stored("backend.jsonl"),
    "jev-a/labels.jsonl": stored("labels.jsonl"),
  });
  writeFiles(data, { "labels.jsonl": "" });
  const figures = (args) => ({ ...reportJson(args, { env }), input: null, generated_at: null });
  const before = figures([]);
  await gatherData(env);
  expect(reportJson([data], { env }).input.files).toHaveLength(1);
  expect(figures([])).toEqual(before);
  for (const name of readdirSync(data)) if (name.startsWith("labels.2")) rmSync(join(data, name));
  expect(figures([])).not.toEqual(before);
});
