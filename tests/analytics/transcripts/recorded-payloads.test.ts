import { describe, expect, test } from "vitest";
import { findSessions } from "../../../analytics/transcripts/find-sessions.ts";
import { readSession } from "../../../analytics/transcripts/read-session.ts";
import { parseEvent } from "../../../hook/claude-code/parse-event.ts";
import { hasOutsideData, outsideData, readJsonLines } from "../../support/paths.ts";

function rebuilt(run) {
  const copied = new Set();
  const folder = outsideData(`transcripts/generated/projects/-home-dev-${run}-my-app-v2`);
  return findSessions([folder], {}).sessions.flatMap((session) => {
    const identities = new Set();
    const events = [...readSession(session, { copied, identities })];
    for (const identity of identities) copied.add(identity);
    return events
      .filter(({ call, isInherited }) => !isInherited && call?.fate !== "never offered")
      .map(({ payload }) => payload);
  });
}

/** A transcript does not mark a resume, and the agents that compaction runs leave no line in it. */
const leavesTrace = ({ source, agent_id, agent_type }) =>
  !["resume", "compact"].includes(source) && !(agent_id && !agent_type);

/** An event without what a transcript is known to lack. */
function comparable(payload) {
  // The transcript itself is what is being read, wherever it now lies.
  const event = parseEvent({ ...payload, transcript_path: undefined });
  const name = event.hook_event_name;
  if (name === "SessionStart") return { name, session_id: event.session_id, cwd: event.cwd };
  // The mode is written with each prompt, so a change that comes before a `!` command shows late.
  if (name === "SubagentStart" || event.last_assistant_message === "x") event.permission_mode = undefined;
  // A subagent's file has only the text that the model was shown.
  if (event.agent_id && event.tool_response) event.tool_response = event.tool_response.stdout;
  if (event.background_tasks) event.background_tasks = event.background_tasks.map(({ id, type }) => ({ id, type }));
  return event;
}

/** Parallel calls reach their hooks in any order, so each call's events are compared on their own. */
function byStream(payloads) {
  const streams = {};
  for (const event of payloads.filter((payload) => parseEvent(payload)).map(comparable)) {
    const stream = `${event.session_id} ${event.agent_id} ${event.tool_use_id}`;
    streams[stream] = [...(streams[stream] ?? []), event];
  }
  return streams;
}

describe.skipIf(!hasOutsideData)("the events rebuilt from a transcript", () => {
  const recorded = (run) => readJsonLines(outsideData(`transcripts/generated/hook-payloads-${run}.jsonl`));

  test.each(["headless", "inter"])("equal what the hooks of the %s run were given", (run) => {
    expect(byStream(rebuilt(run))).toEqual(byStream(recorded(run).filter(leavesTrace)));
  });

  test("come in the order in which the hooks ran", () => {
    const order = (payloads) =>
      payloads
        .flatMap((payload) => parseEvent(payload) ?? [])
        .map((event) => [event.hook_event_name, event.tool_use_id]);
    expect(order(rebuilt("inter"))).toEqual(order(recorded("inter")));
  });
});
