import { appendFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { findCall } from "../../../analytics/transcripts/find-call.ts";
import { findSessions } from "../../../analytics/transcripts/find-sessions.ts";
import { placeAt } from "../../../analytics/transcripts/place.ts";
import { readSession, readToolResult } from "../../../analytics/transcripts/read-session.ts";
import { projectRoot, scratchDirectory } from "../../support/paths.ts";
import { asLines, writeFiles } from "../../support/run-report.ts";
import { transcript } from "../../support/transcripts.ts";

const sessionAt = (path) => findSessions([path], {}).sessions[0];
const eventsOf = (files, reading) => [...readSession(sessionAt(writeFiles(files)[0]), reading)];
const read = ({ lines }) => eventsOf({ "s.jsonl": lines });
const named = (events, name) => events.filter(({ payload }) => payload.hook_event_name === name);
const prompts = (session) => named(read(session), "UserPromptSubmit").map(({ payload }) => payload.prompt);

const TASK = "Count the files";
const launch = () =>
  transcript({ id: "s" }).prompt("Go").uses("launch", "Task", { prompt: TASK, subagent_type: "Explore" });
const helper = (fields) =>
  transcript({ id: "s", start: "2026-11-02T10:00:02.100Z", isSidechain: true, ...fields })
    .prompt(TASK)
    .bash("ls", "a");
const REPORTED = { toolUseResult: { content: [{ type: "text", text: "One file." }] } };
const finish = (lines) => [
  ...lines,
  ...transcript({ id: "s", start: "2026-11-02T10:01:00Z" }).gets("launch", "One", REPORTED).lines,
];
const wrapped = (lines) =>
  lines.map((message) => ({
    type: "progress",
    sessionId: "s",
    timestamp: message.timestamp,
    parentToolUseID: "launch",
    data: { type: "agent_progress", agentId: "a1", message },
  }));
const ownFile = (path) => ({
  "s.jsonl": finish(launch().lines),
  [path]: helper({ agentId: "a1" }).says("One file.").lines,
});

test.each([
  ["its own file", () => ownFile("s/subagents/agent-a1.jsonl")],
  ["a workflow's file", () => ownFile("s/subagents/workflows/w/agent-a1.jsonl")],
  ["a file beside the session's", () => ownFile("agent-a1.jsonl")],
  ["inline lines", () => ({ "s.jsonl": finish([...launch().lines, ...helper().says("One file.").lines]) })],
  ["progress lines", () => ({ "s.jsonl": finish([...launch().lines, ...wrapped(helper().lines)]) })],
  [
    "progress lines and its own file",
    () => {
      const { lines } = helper({ agentId: "a1" }).says("One file.");
      return {
        "s.jsonl": finish([...launch().lines, ...wrapped(lines.slice(0, 3))]),
        "s/subagents/agent-a1.jsonl": lines,
      };
    },
  ],
])("a subagent in %s gives its events once, inside the call that started it", (_, files) => {
  const events = eventsOf(files()).map(({ payload }) => `${payload.hook_event_name} ${payload.agent_type ?? "main"}`);
  expect(events.slice(2)).toEqual([
    "PreToolUse main",
    ...["SubagentStart", "PreToolUse", "PostToolUse", "SubagentStop"].map((name) => `${name} Explore`),
    "PostToolUse main",
  ]);
});

test("only what the user asked for is a prompt, and each counts once", () => {
  const queue = (session, operation, content) =>
    session.line("queue-operation", { operation, content, uuid: undefined });
  const session = transcript()
    .prompt("Caveat", { isMeta: true })
    .prompt("This session is being continued", { isCompactSummary: true })
    .prompt("<command-name>/clear</command-name>")
    .prompt("<bash-input>ls</bash-input>")
    .prompt([{ type: "text", text: "[Request interrupted by user]" }])
    .prompt(["<ide_opened_file>a.ts</ide_opened_file>", "Fix it"].map((text) => ({ type: "text", text })))
    .prompt(
      "<command-message>ship</command-message>\n<command-name>/ship</command-name>\n<command-args>now</command-args>",
    )
    .prompt("Tag and push.", { isMeta: true });
  queue(queue(session, "enqueue", "only queued"), "remove");
  queue(queue(session, "enqueue", "attached"), "remove").line("attachment", {
    attachment: { type: "queued_command", prompt: "attached" },
  });
  queue(queue(session, "enqueue", "later"), "dequeue").prompt("later");
  expect(prompts(session)).toEqual(["Fix it", "/ship now", "only queued", "attached", "later"]);
  expect(read(session).flatMap(({ commandBody }) => commandBody ?? [])).toEqual(["Tag and push."]);
});

test("a prompt that is only enqueued counts once Claude has worked past it", () => {
  const session = transcript();
  const queue = (operation, content) => session.line("queue-operation", { operation, content, uuid: undefined });
  queue("enqueue", "first").prompt("first").bash("ls");
  queue("enqueue", "mid-turn").bash("pwd").says("Done.").prompt("second");
  queue("enqueue", "waits");
  queue("enqueue", "waits longer").says("Done.");
  queue("dequeue").prompt("waits").says("Done.");
  queue("dequeue").prompt("waits longer");
  queue("enqueue", "taken back").bash("ls");
  queue("popAll");
  queue("enqueue", "last").says("Done.");
  queue("enqueue", "never taken");
  expect(prompts(session)).toEqual(["first", "mid-turn", "second", "waits", "waits longer", "last"]);
});

test("a queued prompt counts once when its lines are written ahead of an older reply", () => {
  const session = transcript().prompt("first").bash("ls");
  const older = session.lines.splice(1);
  for (const operation of ["enqueue", "remove"]) session.line("queue-operation", { operation, content: "also" });
  session.lines.push(...older);
  session
    .line("attachment", { attachment: { type: "queued_command", prompt: "also" } })
    .says("Done.")
    .prompt("also");
  expect(prompts(session)).toEqual(["first", "also", "also"]);
});

test("a turn ends with its last words, unless it goes on or is interrupted", () => {
  const session = transcript().prompt("One").says("Looking.").bash("ls").says("Done.");
  session.prompt("Two").says("Half a").prompt("[Request interrupted by user]").prompt("Three").says("Bye.");
  expect(named(read(session), "Stop").map(({ payload }) => payload.last_assistant_message)).toEqual(["Done.", "Bye."]);
});

test.each([
  ["Exit code 1\nPermission to use it was denied", {}, "failed", undefined],
  ["The user doesn't want to proceed with this tool use.", {}, "refused", "person"],
  [
    "The user doesn't want to proceed with this tool use.",
    { toolCallEnded: "stopped_during_run" },
    "interrupted",
    undefined,
  ],
  ["Permission to use Bash with command ls has been denied.", {}, "refused", "rule"],
  ["PreToolUse:Bash hook error: no", {}, "refused", "hook"],
  [
    "Permission for this action was denied by the Claude Code auto mode classifier. Reason: x",
    {},
    "refused",
    "auto-mode",
  ],
  [
    "needs approval",
    { toolDenialKind: "user-rejected", permissionDecision: { source: "config" } },
    "refused",
    "claude-code",
  ],
  ["<tool_use_error>Sibling tool call errored</tool_use_error>", {}, "never offered", undefined],
])("the error %j with %j", (text, fields, fate, decidedBy) => {
  const events = read(transcript().bash("ls", text, { is_error: true, ...fields }));
  const { call } = named(events, "PreToolUse")[0];
  expect([call.fate, call.decidedBy]).toEqual([fate, decidedBy]);
  expect(named(events, "PostToolUseFailure")).toHaveLength(fate === "failed" ? 1 : 0);
});

test("an answer to a question reaches the hooks whole", () => {
  const toolUseResult = { answers: { "Drop it?": "Yes" } };
  const session = transcript().uses("q", "AskUserQuestion", {}).gets("q", "Yes", { toolUseResult });
  expect(named(read(session), "PostToolUse")[0].payload.tool_response).toEqual(toolUseResult);
});

test("damage is located and passed over, whatever the line ends", () => {
  const [first, ...rest] = transcript()
    .prompt("Größe 😀")
    .bash("ls")
    .lines.map((line) => JSON.stringify(line));
  const odd = ['{"type":"user","message":7}', '{"type":"assistant","message":{"content":[null,{"type":"tool_use"}]}}'];
  const lines = [`\ufeff${first}`, "", "junk", "[1]", `"${"x".repeat(33 * 2 ** 20)}"`, ...odd, ...rest, '{"type":"us'];
  const damage = [];
  const events = eventsOf(
    { "s.jsonl": lines.join("\r\n") },
    { onDamage: (_, line, reason) => damage.push([line, reason]) },
  );
  expect(damage).toEqual([
    [3, "not JSON"],
    [4, "not a JSON object"],
    [5, "longer than the limit of 32 MB"],
    [10, "cut off"],
  ]);
  expect(events.map(({ payload }) => payload.prompt ?? payload.tool_name)).toEqual([
    undefined,
    "Größe 😀",
    "Bash",
    "Bash",
  ]);
});

test.each([
  ["grows", (path) => appendFileSync(path, asLines(transcript().prompt("More").lines)), 1],
  ["vanishes", (path) => rmSync(path), 0],
])("a file that %s is counted, and read as far as it was found", (_, change, count) => {
  const [path] = writeFiles({ "s.jsonl": transcript().prompt("Go").lines });
  const session = sessionAt(path);
  change(path);
  const changed = [];
  expect(named([...readSession(session, { onChange: (file) => changed.push(file) })], "UserPromptSubmit")).toHaveLength(
    count,
  );
  expect(changed).toEqual([path]);
});

test("a file that is no transcript is named for what it is", () => {
  const [packed, history, text] = writeFiles({
    "a.jsonl": gzipSync("{}"),
    "history.jsonl": [{ display: "hi", sessionId: "s" }],
    "notes.jsonl": "Dear diary",
  });
  const stored = (name) => join(projectRoot, "tests/stored-formats", name);
  const kinds = {
    [stored("log-v1.jsonl")]: "a decision log",
    [stored("cassette-v2.jsonl")]: "a cassette",
    [stored("labels-v1.jsonl")]: "a labels file",
    [stored("policy-v1.json")]: "one JSON document",
    [packed]: "compressed",
    [history]: "history of prompts",
    [text]: "plain text",
  };
  for (const [path, kind] of Object.entries(kinds)) expect(() => sessionAt(path)).toThrow(kind);
  expect(findSessions([dirname(text)], {}).passedOver).toHaveLength(3);
});

test("a long output is read only from the session's own tool-results", () => {
  const folder = scratchDirectory();
  const [path, secret] = writeFiles({ "s.jsonl": "", "secret.txt": "secret", "s/tool-results/a.txt": "whole" }, folder);
  symlinkSync(secret, join(folder, "s/tool-results/link.txt"));
  const session = sessionAt(path);
  expect(readToolResult(session, "C:\\elsewhere\\tool-results\\a.txt")).toBe("whole");
  for (const other of [secret, "/x/tool-results/link.txt", "/x/tool-results/../../secret.txt", "/x/tool-results/.."]) {
    expect(readToolResult(session, other)).toBeUndefined();
  }
});

test.each([
  ["/Users/ann/code/app", "darwin", "/Users/ann"],
  ["C:\\Users\\ann\\app", "win32", "C:\\Users\\ann"],
  ["/root/app", "linux", "/root"],
])("a session in %s ran on %s", (directory, platform, home) => {
  expect(placeAt(directory)).toMatchObject({ platform, home });
});

test("one call is found with the events before it, in a subagent's file too", () => {
  const files = ownFile("s/subagents/agent-a1.jsonl");
  const { id } = files["s/subagents/agent-a1.jsonl"][1].message.content[0];
  expect(findCall(writeFiles(files)[0], id)).toMatchObject({
    earlier: expect.arrayContaining([expect.objectContaining({ payload: expect.objectContaining({ prompt: "Go" }) })]),
    call: { input: { command: "ls" }, shown: "a" },
  });
});
