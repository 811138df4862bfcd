import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventsIn, recordingRig, replayed } from "../../support/cassettes.ts";
import { failed, fetched, REQUEST, ran, read } from "../../support/check-events.ts";
import { keepingCart, longText, savedPathIn } from "../../support/filtering.ts";
import { afterTool, beforeBash, beforeTool, prompt } from "../../support/hook-hosts.ts";
import { leakedSecrets, MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";
import { hasOutsideData, outsideData, readJsonLines } from "../../support/paths.ts";

const EVERYTHING_ON = { JEV_FILTER: "true", JEV_ROUTE_PROMPTS: "true", JEV_FINISH_ENFORCE: "true", JEV_GATE: "strict" };

test("results with secrets replay through the filter, the screen and the notice, and leak none", async () => {
  const rig = await recordingRig({ host: "server", env: EVERYTHING_ON, jev: { answers: keepingCart } });
  const secrets = MADE_UP_SECRETS.filter(({ name }) => name !== "cut-off PEM block").map(({ text }) => text);
  const text = `${longText(200, [100])}${secrets.join("\n")}\n${longText(200, [1])}`;
  const persistedOutputPath = join(rig.home, "output.txt");
  writeFileSync(persistedOutputPath, `${text.repeat(40)}3 tests failed\n`);

  await rig.send(prompt(REQUEST));
  const clean = longText(400, [200]);
  const { context } = await rig.send(read("shop.ts", clean));
  const events = [
    beforeTool("Edit", { file_path: "shop.ts" }),
    read(savedPathIn(context), clean),
    read("keys.ts", text),
    ran("git log", text),
    ran("./show", text.replace(/PASSWORD|AKIA/g, "\u001b[01;31m\u001b[K$&\u001b[m\u001b[K")),
    fetched(text),
    failed("npm test", `Exit code 1\n${text}`),
    afterTool(beforeBash("npm test | cat"), { stdout: "…", persistedOutputPath }),
    { hook_event_name: "Stop", last_assistant_message: `${text} That is all done now.` },
  ];
  for (const event of events) await rig.send(event);

  expect(rig.decisions()).toEqual(expect.arrayContaining(["filtered", "edit-denied", "recovered", "clean", "quiet"]));
  const recorded = readFileSync(rig.cassette, "utf8");
  expect(leakedSecrets(recorded.replace(/\\u001b\[[\d;]*[mK]/g, ""))).toEqual([]);
  expect(eventsIn(rig.cassette).find(({ files }) => files).files).toEqual({
    "/home/USER/output.txt": expect.stringMatching(/^\[left out \w{10}\]$/),
  });
  expect((await replayed(rig.cassette)).differences).toEqual([]);
});

describe.skipIf(!hasOutsideData)("outside data replays as it was recorded", () => {
  test("every captured payload", async () => {
    const rig = await recordingRig({ env: EVERYTHING_ON });
    const folder = outsideData("payloads");
    for (const name of readdirSync(folder).sort().reverse()) {
      const payload = JSON.parse(readFileSync(join(folder, name), "utf8"));
      await rig.send({ ...payload, session_id: "s1" });
    }
    const { events, differences } = await replayed(rig.cassette);
    expect([events > 60, differences]).toEqual([true, []]);
  });

  test("real commands that masking changes", async () => {
    const rig = await recordingRig();
    const commands = readJsonLines(outsideData("commands/agent-commands.jsonl")).map(({ command }) => command);
    const suspects = [...new Set(commands)].filter((command) => /token|secret|passw|_key|auth/i.test(command));
    for (const command of suspects.slice(0, 200)) {
      for (const event of [beforeBash(command), ran(command, `error: ${command}`)]) await rig.send(event);
    }
    expect(readFileSync(rig.cassette, "utf8")).toContain("[REDACTED:");
    expect((await replayed(rig.cassette)).differences).toEqual([]);
  }, 60_000);
});
