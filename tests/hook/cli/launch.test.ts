import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { leakedSecrets, MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";
import { projectRoot, readJsonLines, scratchDirectory } from "../../support/paths.ts";
import { writeFiles } from "../../support/project-files.ts";
import { standInJev } from "../../support/stand-in-jev.ts";
import { newUser } from "./run-jev.ts";

const PLUGIN = ["--plugin-dir", join(projectRoot, "plugin")];

/** A user whose `claude` is a script that saves its arguments, after `setUp`. */
async function launcher(jevOptions = {}, setUp = "") {
  const server = await standInJev({ answers: { difficulty: "trivial" }, ...jevOptions });
  const bin = scratchDirectory();
  const saved = join(bin, "arguments.json");
  const save = `require("fs").writeFileSync(${JSON.stringify(saved)}, JSON.stringify(process.argv.slice(2)))`;
  writeFiles(bin, { claude: `#!${process.execPath}\n${setUp};\n${save}` });
  chmodSync(join(bin, "claude"), 0o755);
  const user = newUser({ PATH: bin, JEV_BASE_URL: server.url });
  const run = async (args, env) => ({
    ...(await user.jev(["claude", ...args], { env })),
    args: existsSync(saved) ? JSON.parse(readFileSync(saved, "utf8")) : undefined,
    record: existsSync(user.data) ? readJsonLines(join(user.data, "decisions.jsonl")).at(-1) : undefined,
  });
  return { ...user, server, run, started: () => vi.waitUntil(() => existsSync(saved), 60_000) };
}

test.each([
  ["trivial", "haiku"],
  ["mechanical", "sonnet"],
  ["hard", "opus"],
])("a %s task starts %s, at exactly the threshold", async (choice, model) => {
  const probabilities = { trivial: 0.05, mechanical: 0.05, hard: 0.05, [choice]: 0.9 };
  const { run } = await launcher({
    answers: { difficulty: { type: "choice", choice, probabilities, confidence: 0.9 } },
  });
  expect(await run(["do it", "--", "--verbose"])).toMatchObject({
    status: 0,
    stdout: "",
    args: ["--model", model, ...PLUGIN, "--verbose", "--", "do it"],
    record: { check: "route", decision: model, signals: { route_probability: 0.9, route_confidence: 0.9 } },
  });
});

test.each([
  ["low confidence", { answers: { difficulty: { trivial: 0.92 } } }, { decision: "unrouted", reasons: ["uncertain"] }],
  ["a timeout", { failure: "hang" }, { decision: "error", error_kind: "timeout" }],
  ["an overloaded API", { failure: { status: 529 } }, { decision: "error", error_kind: "overloaded" }],
])("after %s it names no model, and does not ask again", async (_, jevOptions, record) => {
  const { run, server } = await launcher(jevOptions);
  expect(await run(["do it"])).toMatchObject({ status: 0, args: [...PLUGIN, "--", "do it"], record });
  expect(server.requests).toHaveLength(1);
});

test.each([
  // Only a loopback address spelled as one needs no key. This one is the stand-in too, were it ever asked.
  ["no-key", ["do it"], (port) => ({ JEV_BASE_URL: `http://[::ffff:127.0.0.1]:${port}` }), [...PLUGIN, "--", "do it"]],
  ["explicit-model", ["do it", "--model", "opus"], () => ({}), ["--model", "opus", ...PLUGIN, "--", "do it"]],
  ["explicit-model", ["do it", "--", "--model=opus"], () => ({}), [...PLUGIN, "--model=opus", "--", "do it"]],
  ["explicit-model", ["do it"], () => ({ ANTHROPIC_MODEL: "opus" }), [...PLUGIN, "--", "do it"]],
  ["resumed", ["do it", "--", "-r", "abc"], () => ({}), [...PLUGIN, "-r", "abc", "--", "do it"]],
  ["resumed", ["--", "--continue"], () => ({}), [...PLUGIN, "--continue"]],
  ["not-asked", ["--no-route", "do it"], () => ({}), [...PLUGIN, "--", "do it"]],
])("%s: Jev is not asked for %j", async (reason, given, env, args) => {
  const { run, server } = await launcher();
  expect(await run(given, env(server.port))).toMatchObject({
    args,
    record: { decision: "unrouted", reasons: [reason] },
  });
  expect(server.calls).toEqual([]);
});

test("a prompt with a dash and shell syntax reaches claude as it is, and Jev masked", async () => {
  const { run, server } = await launcher();
  const prompt = `-h shows $(nothing); made-up-key-value ${MADE_UP_SECRETS.map(({ text }) => text).join("\n")}`;
  const { args, record } = await run([prompt], { JEV_API_KEY: "made-up-key-value" });
  expect(args).toEqual(["--model", "haiku", ...PLUGIN, "--", prompt]);
  expect(leakedSecrets(JSON.stringify([server.requests, record]))).toEqual([]);
  expect(server.requests[0].state.task).toContain("-h shows $(nothing); [REDACTED:jev-key]");
});

test("an installed plugin is not added again", async () => {
  const { run, home } = await launcher();
  writeFiles(home, { ".claude/settings.json": '{"enabledPlugins": {"jev@jev-report": true}}' });
  expect((await run(["do it"])).args).toEqual(["--model", "haiku", "--", "do it"]);
});

test.each([["--resume"], ["do it", "--model", "opus", "--", "--model", "haiku"]])(
  "%j starts nothing",
  async (...given) => {
    expect(await (await launcher()).run(given)).toMatchObject({ status: 2, args: undefined });
  },
);

test("it ends with claude's status, or 127 when there is no claude", async () => {
  const { run, home } = await launcher({}, "process.exitCode = 7");
  expect((await run(["do it"])).status).toBe(7);
  expect(await run(["do it"], { PATH: home })).toMatchObject({
    status: 127,
    stderr: expect.stringContaining("not on PATH"),
  });
});

test.each([
  ["SIGTERM", "", 143],
  ["SIGINT", "", 130],
  ["SIGHUP", 'process.on("SIGHUP", () => process.exit(9))', 9],
  ["SIGTERM", 'process.on("SIGTERM", () => {})', 137],
])("%s reaches a claude that does %j, and the status is %i", async (signal, handler, status) => {
  const { start, started } = await launcher({}, `setTimeout(() => {}, 60_000); ${handler}`);
  const { child, ended } = start(["claude", "do it"]);
  await started();
  child.kill(signal);
  expect((await ended).status).toBe(status);
});
