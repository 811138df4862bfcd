import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { recordingRig } from "../../support/cassettes.ts";
import { beforeBash, hookRig, prompt } from "../../support/hook-hosts.ts";
import { leakedSecrets, MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";
import { toolServer } from "../../support/mcp-client.ts";
import { scratchDirectory } from "../../support/paths.ts";

const NOTED = { answers: { credential_exposure: 0.95 } };
const login = (password) => beforeBash(`DB_PASSWORD=${password} ./login`);

describe.each(["process", "server"])("JEV_REPLAY in the %s host", (host) => {
  test("plays answers and errors in another home and project, with another secret, and asks nobody", async () => {
    const recorder = await recordingRig({ jev: NOTED });
    await recorder.send(prompt("Log in"));
    const note = await recorder.send(login("first1"));
    recorder.jev.failNext({ status: 529, body: {} });
    await recorder.send(beforeBash(`./build ${recorder.project}/src`));

    const rig = await hookRig({ host, env: { JEV_REPLAY: recorder.cassette } });
    await rig.send(prompt("Log in"));
    expect(note.context).toContain("reveals a secret");
    expect(await rig.send(login("second2"))).toEqual(note);
    expect(await rig.send(beforeBash(`./build ${rig.project}/src`))).toEqual({});
    expect(rig.records("gate")).toMatchObject([{ decision: "note", replayed: true }, { error_kind: "overloaded" }]);
    expect(rig.jev.calls).toEqual([]);
  });

  test("a miss fails open, and tells the user every time how the request differs", async () => {
    const recorder = await recordingRig();
    await recorder.send(beforeBash("./deploy staging"));
    const rig = await hookRig({ host, env: { JEV_REPLAY: recorder.cassette, CLAUDE_PROJECT_DIR: recorder.project } });
    for (const _ of [1, 2]) {
      expect(await rig.send(beforeBash("./deploy live", { cwd: recorder.project }))).toEqual({
        message: expect.stringContaining('state.call.input.command was "./deploy staging" and is now "./deploy live"'),
      });
    }
    expect(rig.records().map(({ error_kind }) => error_kind)).toEqual(["cassette-miss", "cassette-miss"]);
    expect(rig.jev.calls).toEqual([]);
  });
});

test("a call gets the outcome that it had itself, when one request had several", async () => {
  const recorder = await recordingRig({ jev: NOTED });
  const calls = ["first", "second"].map((tool_use_id) => beforeBash("cat .env", { tool_use_id }));
  recorder.jev.failNext({ status: 429, body: {} });
  for (const call of calls) await recorder.send(call);
  const rig = await hookRig({ env: { JEV_REPLAY: recorder.cassette } });
  for (const call of calls) await rig.send(call);
  expect(rig.decisions()).toEqual(["error", "note"]);
});

test("a cassette that cannot be read is a miss, and the hard rules still hold", async () => {
  const path = join(scratchDirectory(), "session.jsonl");
  const rig = await hookRig({ env: { JEV_REPLAY: path } });
  expect((await rig.send(beforeBash("./deploy"))).message).toMatch(/cannot be read: ENOENT.*unset JEV_REPLAY/);
  writeFileSync(path, "");
  expect((await rig.send(beforeBash("./deploy"))).message).toContain("holds no request at all");
  expect((await rig.send(beforeBash("git reset --hard"))).permission).toBe("deny");
});

test("tool calls are recorded masked, and played with no network", async () => {
  const cassette = join(scratchDirectory(), "tools.jsonl");
  const questions = { q: { type: "noul", instructions: "Is it?" } };
  const input = { state: MADE_UP_SECRETS.map(({ text }) => text), questions };
  const recorder = await toolServer({ jev: { answers: { q: 0.9 } }, env: { JEV_RECORD: cassette } });
  const { answers } = await recorder.call("jev_evaluate", input);
  const { models } = await recorder.call("jev_list_models", {});
  expect(leakedSecrets(readFileSync(cassette, "utf8"))).toEqual([]);

  const player = await toolServer({ env: { JEV_REPLAY: cassette } });
  expect(answers.q.verdict).toBe("yes");
  expect((await player.call("jev_evaluate", input)).answers).toEqual(answers);
  expect((await player.call("jev_list_models", {})).models).toEqual(models);
  questions.q.instructions = "Is it not?";
  expect((await player.call("jev_evaluate", input)).error).toContain('was "Is it?" and is now "Is it not?"');
  expect(player.records()).toMatchObject([{ replayed: true }, {}, { error_kind: "cassette-miss" }]);
  expect(player.jev.calls).toEqual([]);
});
