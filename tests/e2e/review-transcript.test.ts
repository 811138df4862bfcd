import { expect, test } from "vitest";
import { callContext } from "../../analytics/labels/review/call-context.ts";
import { findTranscripts } from "../../analytics/transcripts/find-call.ts";
import { bash, claudeCode } from "../support/claude-code.ts";

test("review finds a call's input, prompt and result in the real Claude Code's transcript", async () => {
  const claude = await claudeCode({ files: { "step.sh": "echo made-it" } });
  const { records } = await claude.converse(["Say hello", ["Hello."]], ["Run the step", [bash("sh step.sh"), "Done."]]);
  const call = records.find(({ check, signals }) => check === "gate" && signals);
  const transcripts = findTranscripts(claude.env);
  expect(await callContext(call, transcripts)).toEqual({
    call: "sh step.sh",
    requests: ["Say hello", "Run the step"].map((text) => ({ from: "user", text })),
    result: "made-it",
  });
  expect(await callContext({ ...call, session_id: "another" }, transcripts)).toEqual({});
});
