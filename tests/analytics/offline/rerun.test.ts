import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replayEnvironment } from "../../../analytics/offline/cassettes/replay-environment.ts";
import { bash, HOME, PROJECT, prompt } from "../../../fixtures/sessions/script.ts";
import { fullSettings } from "../../../hook/cassette/chosen-settings.ts";
import { formatCassette } from "../../../hook/cassette/format-entry.ts";
import { recordEvent } from "../../../hook/cassette/record-event.ts";
import { newSessionState } from "../../../hook/session/session.ts";
import { replayed } from "../../support/cassettes.ts";
import { scratchDirectory } from "../../support/paths.ts";
import { scriptedAnswer } from "../../support/stand-in-answers.ts";

const ASK = prompt("Please fix the rounding of the cart total, and run the tests");
const ticks = async (count) => {
  for (let tick = 0; tick < count; tick++) await undefined;
};
const model = {
  ask: async ({ questions }) => ({
    model: "scripted",
    latency_ms: 0,
    answers: Object.fromEntries(Object.entries(questions).map(([id, asked]) => [id, scriptedAnswer(id, asked)])),
  }),
};

/** Records in memory. A write waits `lock` ticks for the lock, and says that it is done a few ticks after it is. */
function recorder(lock) {
  let state = newSessionState();
  const store = {
    read: async () => ({ state, clock: 1 }),
    async update(change) {
      if (lock > 0) await ticks(lock);
      const commit = change(state, 1);
      state = commit.state;
      await ticks(5);
      return commit.result;
    },
    append() {},
  };
  const machine = { platform: "linux", home: HOME, projectRoot: PROJECT, cwd: PROJECT };
  const world = replayEnvironment({ machine }, { settings: fullSettings({ route_prompts: true }), store, model });
  return async (event) =>
    (await recordEvent({ ...event, session_id: "s" }, world, "scripted", () => ({ id: "s", size: 0 }))).makeEntry();
}

async function differencesIn(entries) {
  const path = join(scratchDirectory(), "session.jsonl");
  writeFileSync(path, formatCassette(entries));
  return (await replayed(path)).differences;
}

test("a write is noted when it happens, before the read that saw it", async () => {
  const { steps } = await recorder(0)(ASK);
  expect(steps.map(({ op, after }) => `${op} ${after}`)).toEqual(["read 0", "write 0", "read 1", "write 1"]);
});

test.each([0, 3])(
  "a call that overlaps a prompt replays as it raced, in any order of lines (lock: %d)",
  async (lock) => {
    const sawPrompt = new Set();
    for (let lead = -12; lead <= 12; lead++) {
      const record = recorder(lock);
      // With three earlier prompts, the oldest falls away at the write, so each read shows on which side it came.
      const before = [];
      for (const count of [1, 2, 3]) before.push(await record(prompt(`${ASK.prompt}, part ${count}`)));
      before.push(await record(bash("./first")));
      const [ask, call] = await Promise.all([
        ticks(lead).then(() => record(ASK)),
        ticks(-lead).then(() => record(bash("./deploy"))),
      ]);
      sawPrompt.add(call.exchanges[0].request.state.requests.at(-1).text === ASK.prompt);
      expect(await differencesIn([...before, ask, call])).toEqual([]);
      expect(await differencesIn([...before, call, ask])).toEqual([]);
    }
    expect(sawPrompt.size).toBe(2);
  },
);
