import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CheckContext } from "../../../hook/checks/check-context.ts";
import { OUT_OF_TIME } from "../../../hook/checks/deadline.ts";
import { inspectData } from "../../../hook/cli/doctor/inspect-data.ts";
import { JevError } from "../../../hook/jev/decision-model.ts";
import { afterTool, beforeBash, beforeTool, hookRig, prompt } from "../../support/hook-hosts.ts";
import { scratchDirectory } from "../../support/paths.ts";
import { FIREWALL_PAGE } from "../../support/stand-in-jev.ts";

const STOP = { hook_event_name: "Stop" };
const NO_SUCH_MODEL = { status: 400, body: { error: { message: "Model typesafe/jev-1.14.0 does not exist" } } };
let calls = 0;
const judged = (more) => beforeBash(`./run ${++calls}`, more);

/** What the user is told in one turn of these events. */
async function turn(rig, ...events) {
  const messages = [];
  for (const event of [prompt("Go on"), ...events, STOP]) messages.push((await rig.send(event)).message);
  return messages.flatMap((message) => message?.split("\n") ?? []);
}

const failures = (rig) => inspectData(rig.data, rig.env).flatMap(({ level, text }) => (level === "FAIL" ? text : []));
const one = (pattern) => [expect.stringMatching(pattern)];

describe.each(["process", "server"])("in the %s host", (host) => {
  test.each([
    ["reset", /not answering.*ECONNRESET.*Check the network/],
    [{ status: 529, body: {} }, /not answering.*overloaded/],
    [NO_SUCH_MODEL, /does not know the model.*Set the model option/],
  ])("%j is told once, by the end of its turn, and doctor fails", async (failure, message) => {
    const rig = await hookRig({ host, jev: { failure } });
    expect(await turn(rig, judged())).toEqual(one(message));
    expect(failures(rig)).toEqual(one(message));
    expect(await turn(rig, judged(), judged(), judged())).toEqual([]);
  });

  test("a log that cannot be written is told once", async () => {
    const rig = await hookRig({ host });
    mkdirSync(join(rig.data, "decisions.jsonl"), { recursive: true });
    expect(await turn(rig, beforeBash("ls"))).toEqual(one(/cannot be logged.*EISDIR.*JEV_DATA_DIR/));
    expect(await turn(rig, beforeBash("ls"))).toEqual([]);
    expect(failures(rig)).toEqual(one(/nothing can be logged/));
  });

  test("a fault in the policy file is told once for each time it is saved, and doctor sees it at once", async () => {
    const path = join(scratchDirectory(), "policy.json");
    const rig = await hookRig({ host, env: { JEV_POLICY_FILE: path } });
    writeFileSync(path, '{"gate": "enforce"}');
    expect(await turn(rig)).toEqual([]);
    writeFileSync(path, '{"gate": "enfroce"}');
    expect(failures(rig)).toEqual(one(/enfroce/));
    expect([await turn(rig), await turn(rig)]).toEqual([one(/enfroce.*last good version/), []]);
    utimesSync(path, 1, 1);
    expect(await turn(rig)).toEqual(one(/enfroce/));
    writeFileSync(path, "{}");
    expect(failures(rig)).toEqual([]);
  });

  test("each call that the firewall refuses is told to Claude and the user", async () => {
    const rig = await hookRig({ host, jev: { failure: FIREWALL_PAGE } });
    const unchecked = expect.stringContaining("Bash call went unchecked");
    for (const tool_use_id of ["a", "b"]) {
      expect(await rig.send(judged({ tool_use_id }))).toEqual({ context: unchecked, message: unchecked });
    }
  });
});

test("the server says once that nothing can be written at all", async () => {
  const rig = await hookRig({ host: "server" });
  writeFileSync(rig.data, "a file is in the way");
  expect([await turn(rig), await turn(rig)]).toEqual([one(/cannot be logged/), []]);
});

test("failures that pass within their turn are told once in a session, and each lasting outage is", async () => {
  const rig = await hookRig();
  for (const told of [one(/answering again.*why errors/), []]) {
    rig.jev.failure = "reset";
    await rig.send(judged());
    rig.jev.failure = undefined;
    await rig.send(judged());
    expect([await turn(rig), failures(rig)]).toEqual([told, []]);
  }
  for (const _ of ["first", "second"]) {
    rig.jev.failure = "reset";
    expect(await turn(rig, judged())).toEqual(one(/not answering/));
    rig.jev.failure = undefined;
    expect([await turn(rig, judged()), failures(rig)]).toEqual([[], []]);
  }
});

test("parallel processes tell of one fault once", async () => {
  const rig = await hookRig({ host: "process", jev: { failure: NO_SUCH_MODEL } });
  const replies = await Promise.all([1, 2, 3, 4].map(() => rig.send(judged())));
  expect(replies.filter(({ message }) => message)).toHaveLength(1);
});

test("a subagent's alarm waits for the end of the turn", async () => {
  const rig = await hookRig({ jev: { failure: NO_SUCH_MODEL } });
  expect(await rig.send(judged({ agent_id: "a1" }))).toEqual({});
  expect((await rig.send(STOP)).message).toContain("does not know the model");
});

test("a check that crashes is told once, and doctor fails", async () => {
  const rig = await hookRig();
  const crash = vi.spyOn(CheckContext.prototype, "logSkip").mockRejectedValue(new Error("broken\u001b[2J"));
  onTestFinished(() => crash.mockRestore());
  const message = one(/gate check crashed.*broken\\u001b.*Restart/);
  expect([await turn(rig, beforeBash("ls"), beforeBash("pwd")), failures(rig)]).toEqual([message, message]);
});

test("a check that runs out of time is told, though Jev answers afterwards", async () => {
  const rig = await hookRig();
  const late = vi.spyOn(CheckContext.prototype, "logSkip").mockRejectedValue(new JevError("timeout", OUT_OF_TIME));
  onTestFinished(() => late.mockRestore());
  expect(await turn(rig, beforeBash("ls"), judged())).toEqual(one(/gate check ran out of time/));
});

test("a large result is screened, and a recorded session has its alarms too", async () => {
  const rig = await hookRig({ host: "server", env: { JEV_RECORD: "true" }, jev: { answers: { injection: 0.99 } } });
  const page = afterTool(beforeTool("mcp__wiki__get_page", {}), "Some words of a long page.\n".repeat(12_000));
  expect((await rig.send(page)).context).toContain("[jev]");
  rig.jev.failure = NO_SUCH_MODEL;
  expect((await rig.send(judged())).message).toContain("does not know the model");
});

test("under observe the user still hears what spoils the trial, and Claude hears nothing", async () => {
  const rig = await hookRig({ env: { JEV_OBSERVE: "true" }, jev: { failure: FIREWALL_PAGE } });
  expect(await rig.send(judged())).toEqual({ message: expect.stringContaining("went unchecked") });
  const keyless = await hookRig({ env: { JEV_OBSERVE: "true", TYPESAFE_BASE_URL: "" } });
  expect((await keyless.send({ hook_event_name: "SessionStart" })).message).toContain("No API key");
});

test("a hard rule does not wait for a 12 MB result", async () => {
  const rig = await hookRig({ host: "server" });
  const page = afterTool(beforeTool("mcp__wiki__get_page", {}), "Some words of a long page.\n".repeat(450_000));
  const large = rig.send(page);
  // The server has taken the result up by the time it answers what came after it.
  await rig.server.request("ping");
  expect((await rig.send(beforeBash("git reset --hard"))).permission).toBe("deny");
  expect(rig.jev.requests).toEqual([]);
  await large;
  // On a busy computer the screen runs out of time, which is logged too.
  expect(rig.records("screen")).toHaveLength(1);
});

test("a hard rule does not wait for a 12 MB file that is to be written", async () => {
  const rig = await hookRig({ host: "server" });
  const large = rig.send(beforeTool("Write", { file_path: "/opt/a.txt", content: "A line.\n".repeat(1_500_000) }));
  await rig.server.request("ping");
  expect((await rig.send(beforeBash("git reset --hard"))).permission).toBe("deny");
  await large;
  expect(rig.records("gate").map(({ tool_name }) => tool_name)).toEqual(["Bash", "Write"]);
});
