import { existsSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chunksOf } from "../../../hook/checks/filter/chunks.ts";
import { failed, fetched, play, REQUEST, ran, read } from "../../support/check-events.ts";
import { keepingCart, longText, savedPathIn } from "../../support/filtering.ts";
import { afterTool, beforeBash, beforeTool, hookRig, prompt } from "../../support/hook-hosts.ts";
import { MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";

const TEXT = longText(400, [200]);
const KEY = ["made", "up", "jev", "0123456789"].join("-");
const shop = read("shop.ts", TEXT);
const edit = (file_path = "shop.ts", more = {}) => beforeTool("Edit", { file_path }, more);
const grep = (content, input = {}) =>
  afterTool(beforeTool("Grep", { pattern: "a", ...input }), { mode: "content", content });

async function filterRig(env = {}, answers = keepingCart) {
  const rig = await hookRig({
    jev: { answers },
    env: { JEV_FILTER: "true", JEV_FILTER_TOOLS: "mcp__a__b, mcp__wiki__get_page", ...env },
  });
  await rig.send(prompt(REQUEST));
  return rig;
}

test("a Read keeps one unbroken span with no line added, and the log counts the notice", async () => {
  const rig = await filterRig();
  const text = longText(400, [300, 400]);
  const { output, context } = await rig.send(read("shop.ts", text));

  const { content, startLine, numLines, totalLines } = output.file;
  expect(content.split("\n")).toEqual(text.split("\n").slice(startLine - 1, 400));
  expect([startLine > 250, numLines, totalLines]).toEqual([true, 401 - startLine, 401]);
  expect(rig.records("filter")).toMatchObject([
    {
      decision: "filtered",
      tokens_offered: Math.ceil(text.length / 4),
      tokens_admitted: Math.ceil((content.length + context.length) / 4),
    },
  ]);
});

test("other text gets a marker in each gap, and its original keeps every byte", async () => {
  const rig = await filterRig();
  const text = longText(400, [1, 200]).replaceAll("else.\n", "élse 😀\r\n");
  const { output, context } = await rig.send(ran("git log", text));

  const lines = text.split("\n");
  const restored = output.stdout.replace(/\[jev\] lines (\d+)-(\d+) left out/g, (_, from, to) =>
    lines.slice(from - 1, to).join("\n"),
  );
  expect([output.stdout.match(/left out/g).length, `${restored}\n`]).toEqual([2, text]);
  expect(readFileSync(savedPathIn(context)).equals(Buffer.from(text))).toBe(true);
});

test("chunks hold every line once and in order, and number at most 64", () => {
  const lines = fc.array(fc.oneof(fc.constant(0), fc.nat(200), fc.nat(7000)), {
    minLength: 1,
    maxLength: 600,
    size: "max",
  });
  fc.assert(
    fc.property(lines, (lengths) => {
      const given = lengths.map((length) => "x".repeat(length));
      const chunks = chunksOf(given);
      expect(chunks.map(({ text }) => text).join("\n")).toBe(given.join("\n"));
      expect(chunks.map(({ from }) => from)).toEqual([1, ...chunks.slice(0, -1).map(({ to }) => to + 1)]);
      expect(chunks.length).toBeLessThanOrEqual(64);
    }),
    { numRuns: 40 },
  );
});

test.each([
  ["anything with the filter off", shop, { JEV_FILTER: "false" }],
  ["anything before a prompt", { ...shop, session_id: "other" }],
  ["a small result", read("shop.ts", TEXT.slice(0, 3999))],
  ["a huge result", read("shop.ts", TEXT.repeat(6))],
  ["a very long line", read("shop.ts", TEXT + "x".repeat(9000))],
  ["a ranged Read", read("shop.ts", TEXT, { limit: 300 })],
  ["a subagent's call", { ...shop, agent_id: "a1" }],
  ["CLAUDE.md", read("docs/CLAUDE.md", TEXT)],
  ["a rule file", read(".claude/rules/style.md", TEXT)],
  ["AGENTS.md through the shell", ran("cat AGENTS.md", TEXT)],
  ["a search that shows an instruction file", grep(`CLAUDE.md:1:Be brief\n${TEXT}`)],
  ["a sensitive file", read(".env.local", TEXT)],
  ["a link to a sensitive file", read("link.txt", TEXT)],
  ["that link through the shell", ran("head -n 500 link.txt", TEXT)],
  ["that link in a search", grep(TEXT, { path: "link.txt" })],
  ["a search that shows a sensitive file", grep(`${TEXT}deploy/.env:1:REGION=north`)],
  ["a diff of a sensitive file", ran("git diff", `+++ b/.env\n${TEXT}`)],
  ["a search that shows a file of secrets", grep(`${TEXT}group_vars/vault.yml:1:region: north`)],
  ["a diff of a file of secrets", ran("git diff", `+++ b/prod.tfvars.json\n${TEXT}`)],
  ["a link to a file of secrets", read("notes.txt", TEXT)],
  ["a file outside the project", read("../notes.txt", TEXT)],
  ["a search outside the project", grep(TEXT, { path: "../other" })],
  ["text with a secret", read("shop.ts", TEXT + MADE_UP_SECRETS[0].text)],
  ["text with the Jev key", read("shop.ts", TEXT + KEY), { TYPESAFE_API_KEY: KEY }],
  ["text that is not valid Unicode", read("shop.ts", `${TEXT}\ud83d`)],
  ["a failed command", failed("cat shop.ts", TEXT)],
  ["output with an error in it", ran("npm test", `${TEXT}Error: boom`)],
  ["output on stderr", ran("cat shop.ts", TEXT, { stderr: "hm" })],
  ["output that was cut", ran("cat shop.ts", TEXT, { persistedOutputPath: "/nowhere" })],
  ["a pipeline", ran("cat shop.ts | sort", TEXT)],
  ["a command that acts", ran("./migrate", TEXT)],
  ["files that a wildcard names", ran("cat *.ts", TEXT)],
  ["an MCP tool that is not named", fetched(TEXT, "mcp__wiki__get_other")],
  ["JSON from a named tool", fetched(JSON.stringify(TEXT.split("\n"), null, 1))],
])("%s passes whole and is not sent", async (_, event, env = {}) => {
  const rig = await filterRig({ JEV_SCREEN_RESULTS: "false", JEV_FAILURE_NOTICE: "false", ...env });
  symlinkSync(".env", join(rig.project, "link.txt"));
  symlinkSync("passwords.txt", join(rig.project, "notes.txt"));
  expect([await rig.send(event), rig.jev.requests, rig.records("filter")]).toEqual([{}, [], []]);
});

const restAnswered = (answer) => (request) =>
  Object.fromEntries(Object.entries(keepingCart(request)).map(([id, level]) => [id, level || answer]));

test.each([
  ["Jev is not quite sure", restAnswered([0.94, 0.06, 0]), "unfiltered"],
  ["a score comes without probabilities", restAnswered({ type: "score", score: 0, confidence: 1 }), "unfiltered"],
  ["everything would go", {}, "unfiltered"],
  [
    "too little would go",
    ({ state, questions }) =>
      Object.fromEntries(Object.keys(questions).map((id) => [id, state[id].includes("Line 1 ") ? 0 : 2])),
    "unfiltered",
  ],
  [
    "one answer is missing",
    (request) => ({ ...keepingCart(request), ...(request.state.text_1.includes("Line 1 ") && { text_2: null }) }),
    "error",
  ],
  ["the original cannot be saved", keepingCart, "error"],
])("when %s, the result passes whole and what it cost is logged", async (_, answers, decision) => {
  const rig = await filterRig({}, answers);
  if (answers === keepingCart) writeFileSync(join(rig.data, "originals"), "in the way");

  const told = answers === keepingCart ? { message: expect.stringMatching(/originals.*Make that file usable/) } : {};
  expect(await play(rig, shop, edit())).toEqual([told, {}]);
  const tokens = Math.ceil(TEXT.length / 4);
  expect(rig.records("filter")).toMatchObject([
    { decision, tokens_offered: tokens, tokens_admitted: tokens, input_tokens: expect.any(Number) },
  ]);
});

test("the guard holds for any spelling of the file, across prompts, and for nothing else", async () => {
  const rig = await filterRig();
  symlinkSync("shop.ts", join(rig.project, "alias.ts"));
  await play(rig, ran("cat ./shop.ts", TEXT), prompt("Carry on"));
  const write = beforeTool("Write", { file_path: join(rig.project, "lib/../shop.ts"), content: "" });
  const replies = await play(
    rig,
    edit(),
    edit("alias.ts"),
    write,
    edit("other.ts"),
    edit("shop.ts", { agent_id: "a1" }),
  );
  expect(replies.map(({ permission }) => permission)).toEqual(["deny", "deny", "deny", undefined, undefined]);
});

test("the guard lifts only once every missing line was read, and each way back is charged", async () => {
  const rig = await filterRig();
  const original = savedPathIn((await rig.send(shop)).context);
  const permissions = [];
  for (const event of [
    read("shop.ts", TEXT, { offset: 200, limit: 2 }),
    ran(`cat ${original}`, TEXT),
    read(original, TEXT, {}, { agent_id: "a1" }),
    read(original, TEXT, { limit: 250 }),
    read("shop.ts", TEXT, { offset: 251, limit: 149 }),
    read(original, TEXT, { offset: 400 }),
  ]) {
    expect(await rig.send(event)).toEqual({});
    permissions.push((await rig.send(edit())).permission);
  }

  expect(permissions).toEqual(["deny", "deny", "deny", "deny", "deny", undefined]);
  const charged = rig.records("filter").filter(({ decision }) => decision === "recovered");
  expect(charged).toHaveLength(5);
  expect(charged[0].tokens_admitted).toBe(Math.ceil(TEXT.length / 4));
});

test("a call that is made again passes whole", async () => {
  const rig = await filterRig();
  const replies = await play(rig, grep(TEXT), grep(TEXT), grep(TEXT));
  expect(replies.map((reply) => "output" in reply)).toEqual([true, false, false]);
  expect(rig.decisions("filter")).toEqual(["filtered", "recovered"]);
});

test("the same call with a new result is no recovery", async () => {
  const rig = await filterRig();
  await play(rig, ran("git diff", TEXT), ran("git diff", longText(300, [1])));
  expect(rig.decisions("filter")).toEqual(["filtered", "filtered"]);
});

test("with 64 files guarded, no more are filtered and none is let go", async () => {
  const rig = await filterRig();
  const replies = await play(
    rig,
    Array.from({ length: 65 }, (_, n) => read(`${n}.ts`, longText(120 + n, [1]))),
    edit("0.ts"),
  );
  expect(replies.slice(-3).map((reply) => Object.keys(reply).sort())).toEqual([
    ["context", "output"],
    [],
    ["permission", "reason"],
  ]);
});

test("the agent may read an original but not alter it, and it is removed after a week", async () => {
  const rig = await filterRig();
  const original = savedPathIn((await rig.send(shop)).context);
  const replies = await play(rig, beforeBash(`cat ${original}`), edit(original));
  expect(replies).toEqual([{}, { permission: "deny", reason: expect.stringContaining("jev-disable") }]);

  await rig.send({ hook_event_name: "SessionStart" });
  expect(existsSync(original)).toBe(true);
  const eightDaysAgo = new Date(Date.now() - 8 * 86_400_000);
  utimesSync(original, eightDaysAgo, eightDaysAgo);
  await rig.send({ hook_event_name: "SessionStart" });
  expect(existsSync(original)).toBe(false);
});
