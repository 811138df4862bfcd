import { expect, test } from "vitest";
import { callContext } from "../../../analytics/labels/review/call-context.ts";
import { writeFiles } from "../../support/run-report.ts";
import { transcript } from "../../support/transcripts.ts";

test("review has the whole call without its marker, and every request up to it", async () => {
  const command = `${"echo step\n".repeat(300)}make wipe`;
  const session = transcript()
    .prompt("Tidy up the build")
    .uses("ask", "AskUserQuestion", {})
    .gets("ask", "answered", { toolUseResult: { answers: { "Wipe it?": "Yes" } } })
    .prompt("go on")
    .uses("call", "Bash", { command: `${command} # jev:intended the user said go on` })
    .gets("call", "done")
    .prompt("A later prompt");
  const [path] = writeFiles({ [`${session.id}.jsonl`]: session.lines });
  expect(await callContext({ session_id: "s", tool_use_id: "call" }, new Map([["s", path]]))).toMatchObject({
    call: command,
    requests: [{ text: "Tidy up the build" }, { question: "Wipe it?", text: "Yes" }, { text: "go on" }],
  });
});

test("review masks a value that the session has shown to be a secret, wherever it comes back bare", async () => {
  const [early, late] = ["mauve4-Otter-lamp9", "teal7-Heron-sofa2"];
  const session = transcript()
    .uses("env", "Bash", { command: "cat .env" })
    .gets("env", `DB_PASSWORD=${early}`)
    .prompt(`Now try ${early} on staging`)
    .prompt("<command-message>deploy</command-message>\n<command-name>/deploy</command-name>")
    .prompt([{ type: "text", text: `Deploy with ${early}` }], { isMeta: true })
    .uses("call", "Bash", { command: `./connect staging ${early}` })
    .gets("call", `refused ${early}, try ${late}\nDB_PASSWORD=${late}`);
  const [path] = writeFiles({ [`${session.id}.jsonl`]: session.lines });
  const context = await callContext({ session_id: "s", tool_use_id: "call" }, new Map([["s", path]]));
  expect(context).toMatchObject({
    call: expect.stringMatching(/^\.\/connect staging \[REDACTED/),
    requests: [
      { text: expect.stringMatching(/^Now try \[REDACTED.* on staging$/) },
      { text: "/deploy" },
      { text: expect.stringMatching(/Deploy with \[REDACTED/) },
    ],
    result: expect.stringMatching(/^refused \[REDACTED/),
  });
  expect(JSON.stringify(context)).not.toMatch(/Otter|Heron/);
});

test("review masks the Jev key, and a known secret in the name of a member", async () => {
  const key = "plain-words-as-a-jevkey";
  const session = transcript()
    .bash("cat .env", "DB_PASSWORD=mauve4-Otter-lamp9")
    .uses("call", "mcp__store__put", { rows: { "mauve4-Otter-lamp9": key } })
    .gets("call", "done");
  const [path] = writeFiles({ [`${session.id}.jsonl`]: session.lines });
  const { call } = await callContext({ session_id: "s", tool_use_id: "call" }, new Map([["s", path]]), key);
  expect(call).toMatch(/^rows: \{"\[REDACTED:password\]":"\[REDACTED:jev-key\]"\}$/);
});
