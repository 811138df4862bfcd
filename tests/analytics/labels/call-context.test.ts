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
