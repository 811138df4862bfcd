import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { EVENT_BYTES } from "../../../hook/claude-code/limits.ts";
import { beforeBash, beforeTool, hookRig, prompt, startHook, told } from "../../support/hook-hosts.ts";
import { bundle } from "../../support/paths.ts";

const RESET = beforeBash("git reset --hard");
const REISSUE = beforeBash("git reset --hard # jev:intended drop my changes");
const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;

afterEach(() => vi.useRealTimers());

describe("input that cannot be read", () => {
  test.each([
    ["nothing", "", "not JSON"],
    ["bytes", Buffer.from([0xff, 0xfe, 0, 1]), "not JSON"],
    ["half an event", '{"hook_event_name":"PreToolUse","tool_input":{"comm', "not JSON"],
    ["a list", "[]", "not a JSON object"],
    ["five million levels", nested(5e6), "deeper than 100"],
    ["an oversized event", `"${"x".repeat(EVENT_BYTES)}"`, "larger than 16 MB"],
  ])("%s ends the process in 64 MB, with a message and an error record", async (_, input, cause) => {
    const rig = await hookRig({ env: { NODE_OPTIONS: "--max-old-space-size=64" } });
    expect(await startHook(input, rig.env).ended).toEqual({
      stdout: expect.stringContaining(cause),
      stderr: "",
      status: 0,
    });
    expect(rig.records()).toMatchObject([{ error_kind: "rejected", error: expect.stringContaining(cause) }]);
  });

  test("a byte-order mark, CRLF and brackets in text are no obstacle", async () => {
    const rig = await hookRig();
    const event = rig.payloadOf(beforeBash(`git reset --hard; echo '\\"${"[{".repeat(200)}\\'`));
    const { stdout } = await startHook(`\uFEFF${JSON.stringify(event, null, 2).replaceAll("\n", "\r\n")}`, rig.env)
      .ended;
    expect(told(stdout).permission).toBe("deny");
  });

  test("the server answers each of them and lives on", async () => {
    const { server, send, records } = await hookRig({ host: "server" });
    server.child.stdin.write(`junk\n\n[]\nnull\n{"method":7}\n${nested(1e5)}\n`);
    for (const tool_input of [`{"a":${nested(1e5)}}`, "x".repeat(EVENT_BYTES), "{torn"]) {
      expect(await send(beforeTool("Bash", tool_input))).toEqual({ message: expect.stringContaining("not checked") });
    }
    const tool = await server.request("tools/call", { name: "jev_rank", arguments: { a: "x".repeat(EVENT_BYTES) } });
    expect(tool.result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("16 MB") }] });
    expect((await server.request("ping")).result).toEqual({});
    expect((await send(RESET)).permission).toBe("deny");
    expect(records().map(({ error_kind }) => error_kind)).toEqual(["rejected", "rejected", "rejected", undefined]);
  });

  test("a huge prompt is kept by its ends, masked", async () => {
    const rig = await hookRig();
    await rig.send(prompt(`Start with password=abc ${"token=a ".repeat(1_000_000)}then stop`));
    await rig.send(beforeBash("./show"));
    const [{ text }] = rig.jev.requests[0].state.requests;
    expect(text).toMatch(/^Start with password=\[REDACTED:password\] .*\n.*\] then stop$/);
    expect(text.length).toBeLessThan(2100);
  });

  test("a command too large to parse is judged", async () => {
    const rig = await hookRig({ host: "server" });
    await rig.send(beforeBash(`echo ${"word ".repeat(600_000)}`));
    expect(rig.decisions()).toEqual(["allow"]);
  });
});

test("a bad address is not blamed on a missing key", async () => {
  const rig = await hookRig({ env: { JEV_API_KEY: "made-up", JEV_BASE_URL: "gateway" } });
  const { message } = await rig.send({ hook_event_name: "SessionStart" });
  expect(message).toContain("base_url");
  expect(message).not.toContain("No API key");
});

describe("a data directory that cannot be written", () => {
  async function blocked(host) {
    const rig = await hookRig({ host });
    writeFileSync(rig.data, "a file is in the way");
    return rig;
  }

  test("leaves the hard rules at work, and the user is told", async () => {
    const rig = await blocked("process");
    expect((await rig.send(RESET)).permission).toBe("deny");
    expect((await rig.send({ hook_event_name: "SessionStart" })).message).toContain("cannot be logged");
  });

  test("costs the server no trip, and its records are logged once there is room", async () => {
    const rig = await blocked("server");
    expect([(await rig.send(RESET)).permission, await rig.send(REISSUE)]).toEqual(["deny", {}]);
    rmSync(rig.data);
    await rig.send(prompt("next"));
    expect(rig.decisions()).toEqual(["trip", "reissue", "prompt"]);
  });
});

test("a disk that fills in mid-line tears that line only, and the record is logged later", async () => {
  const rig = await hookRig();
  const log = join(rig.data, "decisions.jsonl");
  mkdirSync(rig.data);
  writeFileSync(log, "{}\n".repeat(1350));
  const reply = await new Promise((done) => {
    const command = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, bundle("hook")];
    const child = execFile("/bin/sh", command, { env: rig.env }, (error, stdout) => done(error ?? told(stdout)));
    child.stdin.end(JSON.stringify(rig.payloadOf(RESET)));
  });
  expect([reply.permission, statSync(log).size]).toEqual(["deny", 4096]);

  await rig.send(REISSUE);
  const [torn, ...whole] = readFileSync(log, "utf8").trim().split("\n").slice(1350);
  expect(() => JSON.parse(torn)).toThrow();
  expect(whole.map((line) => JSON.parse(line).decision)).toEqual(["trip", "reissue"]);
});

test("a damaged session file is a fresh session", async () => {
  const rig = await hookRig({ jev: { answers: { credential_exposure: 0.9 } } });
  await rig.send(prompt("start"));
  const slots = fc.dictionary(fc.constantFrom("prompts", "notes", "trips", "tasks", "awaited", "told"), fc.jsonValue());
  const number = fc.oneof(fc.nat(), fc.double(), fc.jsonValue());
  const state = fc.record({ v: fc.constant(1), seq: number, at: number, session: slots, turn: slots });
  const damage = fc.oneof(fc.string(), fc.json(), state.map(JSON.stringify));
  await fc.assert(
    fc.asyncProperty(damage, async (content) => {
      writeFileSync(join(rig.data, "sessions/s1.state"), `${content}\n{"v":junk\n`);
      expect((await rig.send(beforeBash("./show"))).context).toContain("[jev]");
      expect([(await rig.send(RESET)).permission, await rig.send(REISSUE)]).toEqual(["deny", {}]);
    }),
    { numRuns: 60 },
  );
  expect(rig.decisions()).not.toContain("error");
});

test.each([
  ["cut short", (bytes) => bytes.subarray(0, 1000)],
  ["overwritten in the middle", (bytes) => bytes.fill(0xff, 200, 3000)],
])("a code cache that is %s is made again", async (_, damage) => {
  const rig = await hookRig({ host: "process" });
  await rig.send(RESET);
  const directory = join(rig.data, "code-cache");
  const path = join(directory, readdirSync(directory)[0]);
  const damaged = damage(readFileSync(path));
  writeFileSync(path, damaged);
  expect((await rig.send(RESET)).permission).toBe("deny");
  expect(readFileSync(path).equals(damaged)).toBe(false);
});

test.each([
  ["whose owner is gone", "4194303"],
  ["whose owner's id now belongs to another process", String(process.pid)],
  ["with no owner", ""],
])("a lock %s is taken over", async (_, owner) => {
  const rig = await hookRig({ host: "process" });
  await rig.send(prompt("start"));
  writeFileSync(join(rig.data, "sessions/s1.lock"), owner);
  expect((await rig.send(RESET)).permission).toBe("deny");
  expect(readdirSync(join(rig.data, "sessions"))).toEqual(["s1.state"]);
});

test("a session's times never go back with the clock", async () => {
  const rig = await hookRig();
  vi.setSystemTime("2027-01-01T12:00:00Z");
  await rig.send(RESET);
  vi.setSystemTime("2027-01-01T11:00:00Z");
  for (const event of [beforeBash("ls"), REISSUE]) await rig.send(event);
  expect(rig.records().map(({ ts, seq, decision }) => [ts.slice(11, 16), seq, decision])).toEqual([
    ["12:00", 1, "trip"],
    ["12:00", undefined, "skip"],
    ["12:00", 2, "reissue"],
  ]);
});

test("a closed pipe ends either host with status 0, and the record is kept", async () => {
  const rig = await hookRig({ host: "server" });
  const child = spawn(process.execPath, [bundle("hook")], { env: rig.env });
  child.stdout.destroy();
  child.stdin.end(JSON.stringify(rig.payloadOf(RESET)));
  expect(await once(child, "exit")).toEqual([0, null]);

  rig.server.child.stdout.destroy();
  rig.send(RESET);
  expect(await once(rig.server.child, "exit")).toEqual([0, null]);
  expect(rig.decisions()).toEqual(["trip", "trip-repeat"]);
});

test("the server finishes a call in flight when its input ends, then exits", async () => {
  const rig = await hookRig({ host: "server", jev: { delay: 100, answers: { credential_exposure: 0.9 } } });
  const reply = rig.send(beforeBash("./show"));
  rig.server.child.stdin.end();
  expect([await once(rig.server.child, "exit"), (await reply).context]).toEqual([[0, null], expect.any(String)]);
});
