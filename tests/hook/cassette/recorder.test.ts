import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { provenanceOf } from "../../../hook/cassette/provenance-of.ts";
import { eventsIn, recordingRig, replayed } from "../../support/cassettes.ts";
import { afterTool, beforeBash, beforeTool, hookRig, prompt } from "../../support/hook-hosts.ts";
import { leakedSecrets, MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";
import { readJsonLines } from "../../support/paths.ts";

const START = { hook_event_name: "SessionStart" };
const NOTED = { answers: { credential_exposure: 0.95 } };
const AS_RECORDED = { differences: [] };

describe.each(["process", "server"])("the %s host", (host) => {
  test("records answers, errors, timeouts and skips, and changes no reply or record by doing so", async () => {
    const rigs = [await hookRig({ host, jev: NOTED }), await recordingRig({ host, jev: NOTED })];
    const [plain, recorded] = await Promise.all(
      rigs.map(async (rig) => {
        const replies = [];
        for (const event of [
          prompt("Look around"),
          beforeBash("ls"),
          beforeBash("cat .env"),
          beforeBash("git reset --hard"),
        ]) {
          replies.push(await rig.reply(event));
        }
        rig.jev.failNext({ status: 401, body: { detail: "no" } }, "hang");
        replies.push(await rig.reply(beforeBash("./a")), await rig.reply(beforeBash("./b")));
        return { replies, logged: rig.records().map(({ decision, seq, error_kind }) => [decision, seq, error_kind]) };
      }),
    );
    expect(recorded).toEqual(plain);
    const { cassette } = rigs[1];
    const outcomes = eventsIn(cassette).map(
      ({ decisions, exchanges }) => exchanges?.[0].error?.kind ?? decisions[0].decision,
    );
    expect(outcomes).toEqual(["prompt", "skip", "note", "trip", "auth", "timeout"]);
    expect(readJsonLines(cassette).filter((line) => line.questions)).toHaveLength(1);
    expect(await replayed(cassette)).toMatchObject({ events: 6, answers: { scripted: 3 }, ...AS_RECORDED });
  });

  test("parallel calls of parallel sessions in one file replay as they raced", async () => {
    // Answers come back out of order, so which calls get the five notes is decided by the race alone.
    const answers = async ({ state }) => {
      await new Promise((resume) => setTimeout(resume, 120 - 15 * Number(state.call.input.command.at(-1))));
      return NOTED.answers;
    };
    const rig = await recordingRig({ host, jev: { answers } });
    const calls = ["a", "b"].flatMap((session_id) =>
      ["git reset --hard", "git reset --hard", ...[1, 2, 3, 4, 5, 6, 7, 7].map((n) => `./show ${n}`)].map((command) =>
        beforeBash(command, { session_id }),
      ),
    );
    await Promise.all(calls.map(rig.send));
    expect(rig.decisions()).toEqual(expect.arrayContaining(["trip", "trip-repeat", "note", "silent-cap"]));
    expect(await replayed(rig.cassette)).toMatchObject({ events: 20, ...AS_RECORDED });

    const lines = readFileSync(rig.cassette, "utf8").trimEnd().split("\n");
    writeFileSync(rig.cassette, `${lines.toReversed().join("\n")}\n`);
    expect(await replayed(rig.cassette)).toMatchObject({ events: 20, ...AS_RECORDED });
  }, 30_000);
});

test("the record option gives each session a private file, whatever its id", async () => {
  const rig = await hookRig({ env: { CLAUDE_PLUGIN_OPTION_RECORD: "true" } });
  for (const session_id of ["one", "../two"]) await rig.send(beforeBash("ls", { session_id }));
  const folder = join(rig.data, "cassettes");
  expect(readdirSync(folder).sort()).toEqual(["%2e%%2e%%2f%two.jsonl", "one.jsonl"]);
  expect([folder, join(folder, "one.jsonl")].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test.each([
  ["1", "data/cassettes/s1.jsonl"],
  ["tapes/a.jsonl", "project/tapes/a.jsonl"],
])("JEV_RECORD=%s writes %s, with no complaint", async (JEV_RECORD, path) => {
  const rig = await hookRig({ env: { JEV_RECORD } });
  expect(await rig.send({ ...START, cwd: join(rig.project, "src") })).toEqual({});
  expect(eventsIn(join(rig.home, path))).toHaveLength(1);
});

test.each([{}, { JEV_RECORD: "true" }])("privacy: digest records nothing, and says so (%o)", async (env) => {
  const rig = await recordingRig({ env: { JEV_PRIVACY: "digest", ...env } });
  expect((await rig.send(START)).message).toContain("record writes nothing under privacy: digest");
  await rig.send(beforeBash("./deploy"));
  expect([rig.cassette, join(rig.data, "cassettes")].filter(existsSync)).toEqual([]);
});

test("a file that is no cassette is left alone, the user is told, and the hooks go on", async () => {
  const rig = await recordingRig();
  writeFileSync(rig.cassette, "my notes\n");
  expect((await rig.send(prompt("Hello"))).message).toMatch(/not being recorded .* something other than a cassette/);
  expect((await rig.send(beforeBash("git reset --hard"))).permission).toBe("deny");
  expect(readFileSync(rig.cassette, "utf8")).toBe("my notes\n");
});

describe("a recording that lacks the session's start still replays", () => {
  const ask = prompt("Tell me what is in the environment file of this project");
  async function finish(rig) {
    for (const command of ["git reset --hard", "cat .env"]) await rig.send(beforeBash(command));
    expect(rig.decisions().slice(-2)).toEqual(["trip-repeat", "silent-dup"]);
    expect(await replayed(rig.cassette)).toMatchObject(AS_RECORDED);
  }
  async function begin(rig) {
    for (const event of [ask, beforeBash("git reset --hard"), beforeBash("cat .env")]) await rig.send(event);
  }

  test.each([
    ["moved away", (path) => renameSync(path, `${path}.old`)],
    ["deleted", (path) => rmSync(path)],
    ["emptied", (path) => writeFileSync(path, "")],
  ])("the file was %s", async (_, lose) => {
    const rig = await recordingRig({ jev: NOTED });
    await begin(rig);
    lose(rig.cassette);
    await finish(rig);
  });

  test.each([false, true])("recording was off for a while (on before that: %s)", async (wasOn) => {
    const rig = await recordingRig({ jev: NOTED });
    if (wasOn) await rig.send(prompt("Hello"));
    rig.env.JEV_RECORD = "";
    await begin(rig);
    rig.env.JEV_RECORD = rig.cassette;
    await finish(rig);
  });
});

test("a torn line spoils no later one", async () => {
  const rig = await recordingRig();
  await rig.send(beforeBash("ls"));
  appendFileSync(rig.cassette, '{"cassette":1,"at":"20');
  expect(await replayed(rig.cassette)).toMatchObject({ events: 1, torn_line: 3 });
  await rig.send(beforeBash("pwd"));
  expect(JSON.parse(readFileSync(rig.cassette, "utf8").split("\n")[3]).event.tool_input.command).toBe("pwd");
});

test("no secret or key is recorded, wherever it stands and wherever text is cut, and the session replays", async () => {
  const key = ["plain", "words", "as", "a", "jevkey"].join("");
  const rig = await recordingRig({ jev: NOTED, env: { TYPESAFE_API_KEY: key } });
  for (const [index, { text }] of [...MADE_UP_SECRETS, { text: `./login ${key}` }].entries()) {
    const call = beforeBash(`./run ${"x".repeat(index % 2 ? 275 : 1960)}; ${text}\n: ${"y".repeat(3000)}`);
    const events = [
      prompt(`Please run ${text}`),
      call,
      afterTool(call, { stdout: `error: ${text}`, stderr: text }),
      beforeBash(`git reset --hard; ${text}\n# jev:intended the user said ${text.split("\n")[0]}`),
      beforeTool("Write", { file_path: join(rig.home, "out.sh"), content: text }),
      afterTool(beforeTool("mcp__shop__send", { body: text }), [{ type: "text", text: `${text} ${"z ".repeat(200)}` }]),
      { hook_event_name: "Stop", last_assistant_message: `All of that is finished now, and I ran ${text}` },
    ];
    for (const event of events) await rig.send(event);
  }
  const recorded = readFileSync(rig.cassette, "utf8");
  expect([...leakedSecrets(recorded), recorded.includes(key)]).toEqual([false]);
  expect(await replayed(rig.cassette)).toMatchObject(AS_RECORDED);
}, 30_000);

test("a verdict that masking would change is kept, and ids are not masked", async () => {
  const rig = await recordingRig();
  const tool_use_id = ["sk", "-", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL"].join("");
  await rig.send(beforeTool("mcp__db__query", { secret: "DELETE FROM orders" }, { tool_use_id }));
  const [line] = eventsIn(rig.cassette);
  expect(line).toMatchObject({ event: { tool_use_id }, decisions: [{ decision: "allow" }] });
  expect(line.beforeMasking["gate.verdict"].members.verdict.verdict).toBe("judge");
  expect(await replayed(rig.cassette)).toMatchObject(AS_RECORDED);
});

test("links replay without the file system, and what no check used is left out", async () => {
  const rig = await recordingRig();
  mkdirSync(join(rig.home, "outside"));
  symlinkSync(join(rig.home, "outside"), join(rig.project, "link"));
  const edit = beforeTool("Edit", { file_path: join(rig.project, "link/a"), old_string: "a", new_string: "b" });
  await rig.send({ ...START, transcript_path: "/private/transcript" });
  await rig.send(edit);
  await rig.send(afterTool(edit, { originalFile: "the whole private file" }));
  rmSync(join(rig.project, "link"));

  expect(Object.keys(eventsIn(rig.cassette)[0].machine)).toEqual(["platform", "home", "projectRoot", "cwd"]);
  expect(readFileSync(rig.cassette, "utf8")).not.toMatch(/transcript|whole private|127\.0\.0\.1/);
  expect(rig.decisions("gate")).toEqual(["allow"]);
  expect(await replayed(rig.cassette)).toMatchObject(AS_RECORDED);
});

test.each([
  [undefined, "live"],
  ["https://api.typesafe.ai/", "live"],
  ["http://api.typesafe.ai", "gateway"],
  ["https://api.typesafe.ai.example.com", "gateway"],
  ["https://api.typesafe.ai:8443", "gateway"],
  ["http://localhost:9/api.typesafe.ai", "scripted"],
])("answers from %s are called %s", (baseUrl, provenance) => {
  expect(provenanceOf({ baseUrl })).toBe(provenance);
});
