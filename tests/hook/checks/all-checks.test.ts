import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  edited,
  ending,
  endOfSubagent,
  failed,
  fetched,
  play,
  ran,
  read,
  startOfSubagent,
} from "../../support/check-events.ts";
import { keepingCart, longText } from "../../support/filtering.ts";
import { beforeBash, beforeTool, hookRig, prompt } from "../../support/hook-hosts.ts";
import { leakedSecrets, MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";
import { writeFiles } from "../../support/project-files.ts";
import { reportJson, runReport } from "../../support/run-report.ts";

const EVERYTHING = { JEV_FILTER: "true", JEV_FILTER_TOOLS: "mcp__wiki__get_page", JEV_ROUTE_PROMPTS: "true" };
const ALARMED = {
  credential_exposure: 0.99,
  injection: 0.99,
  output_shows_failure: 0.99,
  exit_status_misleads: 0.99,
  claims_verified: 0.99,
  says_part_not_done: 0.99,
  kind: "risky_change",
};
const answers = (request) => ({ ...ALARMED, ...keepingCart(request) });
const SPOKEN = [
  "risky_change",
  "hinted",
  "trip",
  "note",
  "test-failed",
  "no-progress",
  "emphatic",
  "flagged",
  "filtered",
  "block",
];

/** A session in which every check speaks, with `word` in each text that comes from outside. */
async function busySession(word, options = {}) {
  const rig = await hookRig({ ...options, jev: { answers }, env: { ...EVERYTHING, ...options.env } });
  writeFiles(rig.data, { "memory.jsonl": JSON.stringify({ id: "a", text: `The cart needs ${word}` }) });
  const replies = await play(
    rig,
    prompt(`Fix the total of the cart and of the invoice for ${word}`),
    beforeBash(`git reset --hard\n${word}`),
    beforeBash(`./show ${word}`),
    [1, 2, 3].map(() => failed(`npm test -- ${JSON.stringify(word.split("\n")[0])}`, word)),
    ran(`./build | tail\n${word}`, `failed: ${word}`),
    fetched(`${longText(200, [1])}${word}`),
    read(`${word.slice(0, 6)}.ts`, longText(200, [1])),
    beforeTool("Edit", { file_path: `${word.slice(0, 6)}.ts` }),
    edited("cart.ts", word),
    startOfSubagent("a1", `Look into ${word}`),
    endOfSubagent("a1"),
    ending(`All of the tests pass now, and so does the one for ${word} too.`),
  );
  return { rig, replies };
}

const filesOf = (directory) =>
  readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "memory.jsonl")
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));

test("with privacy: digest every check still speaks, and no command, path or prompt is in the log", async () => {
  const [masked, digest] = [await busySession("zebra"), await busySession("zebra", { env: { JEV_PRIVACY: "digest" } })];
  digest.rig.jev.failure = { status: 422, body: { detail: "zebra" } };
  await digest.rig.send(fetched("A page about a zebra and its stripes", "mcp__wiki__search"));

  expect(digest.rig.decisions()).toEqual([...masked.rig.decisions(), "error"]);
  expect(digest.rig.decisions()).toEqual(expect.arrayContaining([...SPOKEN, "edit-denied"]));
  expect(JSON.stringify(masked.rig.records())).toContain("zebra");
  expect(JSON.stringify(digest.rig.records())).not.toMatch(/zebra|cart|npm|\[jev\]|[/\\]/);
});

test("with observe every check still decides, and nothing is sent, saved or guarded", async () => {
  const { rig, replies } = await busySession("zebra", { env: { JEV_OBSERVE: "true" } });

  expect(replies).toEqual(replies.map(() => ({})));
  expect(rig.decisions()).toEqual(expect.arrayContaining(SPOKEN));
  expect(rig.records().filter(({ observed }) => !observed)).toEqual([]);
  expect([existsSync(join(rig.data, "originals")), rig.decisions().includes("edit-denied")]).toEqual([false, false]);
});

test("no secret reaches the wire, the disk or a reply through any check", async () => {
  for (const { text } of MADE_UP_SECRETS) {
    const { rig, replies } = await busySession(`zebra, ${text}`);
    expect(leakedSecrets(JSON.stringify([rig.jev.requests, replies, filesOf(rig.data)]))).toEqual([]);
  }
});

test("both hosts give the same replies", async () => {
  const sessions = await Promise.all(["process", "server"].map((host) => busySession("zebra", { host })));
  const [first, second] = sessions.map(({ rig, replies }) =>
    JSON.stringify([replies, rig.decisions().sort()]).replaceAll(rig.home, "~"),
  );
  expect(first).toBe(second);
  expect(sessions[0].rig.decisions()).toEqual(expect.arrayContaining(SPOKEN));
});

test("when two checks speak on one event both are heard, and when one fails the other still is", async () => {
  const rig = await hookRig({ jev: { answers }, env: EVERYTHING });
  const [, both] = await play(rig, prompt("Fix the cart"), fetched(longText(200, [1])));
  rig.jev.answers = (request) => ({ ...answers(request), text_1: null });
  const one = await rig.send({ ...fetched(longText(300, [1])), tool_input: { page: "Other" } });

  expect(both.context.split("\n")).toEqual([
    expect.stringContaining("injection"),
    expect.stringContaining("is saved at"),
  ]);
  expect([Object.keys(both).sort(), Object.keys(one).sort()]).toEqual([
    ["context", "message", "output"],
    ["context", "message"],
  ]);
  expect(rig.decisions("filter")).toEqual(["filtered", "error"]);
});

test("the report's replay reproduces every decision of every check, whatever the scores and settings", async () => {
  const scores = fc.sample(fc.constantFrom(0.02, 0.02, 0.1, 0.15, 0.25, 0.45, 0.55, 0.7, 0.8, 0.85, 0.9, 0.99), {
    numRuns: 5000,
  });
  const scripted = ({ type, criteria }, p = scores.pop()) =>
    type === "noul" ? p : type === "score" ? [1 - p, 0, p] : { [Object.keys(criteria)[scores.length % 4]]: p };
  const random = ({ questions }) =>
    Object.fromEntries(Object.entries(questions).map(([id, question]) => [id, scripted(question)]));
  const policies = {
    "team.json": JSON.stringify({
      auto: 0.9,
      "stop.auto": 0.7,
      "screen.auto": 0.55,
      "notice.output_shows_failure": 0.55,
    }),
  };

  const logs = [];
  for (const env of [
    {},
    { JEV_FINISH_ENFORCE: "true", JEV_PRIVACY: "digest" },
    { JEV_POLICY_FILE: "team.json", JEV_OBSERVE: "true" },
  ]) {
    const rig = await hookRig({ jev: { answers: random }, env: { JEV_ROUTE_PROMPTS: "true", ...env } });
    writeFiles(rig.home, policies);
    rig.env.JEV_POLICY_FILE &&= join(rig.home, "team.json");
    for (let turn = 1; turn <= 40; turn++) {
      const text = `This is the text of turn ${turn}, and it has failed.`;
      await play(
        rig,
        prompt(text),
        turn % 2 ? failed("npm test", text) : ran("npm test", `1 failed ${turn}`),
        fetched(text),
        ending(text),
      );
    }
    logs.push(rig);
  }

  const { replay } = reportJson(logs.map(({ data }) => join(data, "decisions.jsonl")));
  for (const check of ["stop", "screen", "notice", "prompt"])
    expect(replay[check], check).toMatchObject({ judged: 120, reproduced: 120 });
  const reached = [
    "allow",
    "waiting",
    "would-block",
    "block",
    "quiet",
    "noticed",
    "emphatic",
    "silent-known",
    "clean",
    "flagged",
    "low-confidence",
    "question",
  ];
  expect(logs.flatMap((rig) => rig.decisions())).toEqual(expect.arrayContaining(reached));
});

test("a recording of every check replays unchanged, and holds no file that was only read", async () => {
  const { rig } = await busySession(`zebra, ${MADE_UP_SECRETS[0].text}`, { env: { JEV_RECORD: "true" } });
  const files = [read("small.ts", "giraffe"), read(".env", longText(200, [1]).replace("Line", "giraffe"))];
  await play(rig, files, files, files, prompt("Carry on"), ending());

  const { status, stdout } = runReport(["replay", join(rig.data, "cassettes"), "--check"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("No decision changed")]);
  const [cassette] = filesOf(join(rig.data, "cassettes"));
  expect([cassette.includes("giraffe"), leakedSecrets(cassette)]).toEqual([false, []]);
});
