import type { SessionFiles, TranscriptFile } from "./find-sessions.ts";
import { blocksOf, type Line, membersIn, textIn } from "./line.ts";
import { type ReadingListener, readLines } from "./read-lines.ts";

/** Stands for the last line of a subagent's file. */
export const AGENT_END = "agent-end";

const READ_TYPES = new Set<unknown>([
  "user",
  "assistant",
  "attachment",
  "system",
  "queue-operation",
  "permission-mode",
]);

/** The lines of a session and of its subagents: each file's in its own order, and the files woven together by time. */
export function* sessionLines({ files }: SessionFiles, listener: ReadingListener): Generator<Line> {
  // A file is opened only when its time has come, since a session can have hundreds.
  const waiting = files.toSorted((left, right) => left.start - right.start);
  const open: { lines: Generator<Line>; next: Line }[] = [];
  try {
    for (;;) {
      let first = open[0];
      for (const other of open) if (first && other.next.at < first.next.at) first = other;
      const due = waiting[0] && (!first || waiting[0].start <= first.next.at) && waiting.shift();
      if (due) {
        const lines = linesOf(due, listener);
        const { done, value } = lines.next();
        if (!done) open.push({ lines, next: value });
        continue;
      }
      if (!first) return;
      yield first.next;
      const { done, value } = first.lines.next();
      if (done) open.splice(open.indexOf(first), 1);
      else first.next = value;
    }
  } finally {
    for (const { lines } of open) lines.return(undefined);
  }
}

function* linesOf(file: TranscriptFile, listener: ReadingListener): Generator<Line> {
  let last: Line | undefined;
  for (const line of readLines(file, listener)) {
    const own = line.members.type === "progress" ? nestedLine(line) : line;
    if (!own || !READ_TYPES.has(own.members.type)) continue;
    last = own;
    yield own;
  }
  if (last && file.agent) yield { ...last, members: { type: AGENT_END, sessionId: last.members.sessionId } };
}

/** From 2.1.12 to 2.1.50, a subagent's lines are also wrapped in its parent's. */
function nestedLine(line: Line): Line | undefined {
  const { sessionId, cwd, version, parentToolUseID, data } = line.members;
  const { type, message, agentId } = membersIn(data);
  if (type !== "agent_progress") return undefined;
  const members = { sessionId, cwd, version, parentToolUseID, ...membersIn(message) };
  return { ...line, members, agent: textIn(agentId) ?? textIn(parentToolUseID) };
}

/** The same for each copy of a line, in any file. A call's id alone would not do: some gateways count them from 1. */
export function identityOf(line: Line): string | undefined {
  const { type, uuid, timestamp, operation, content, sessionId } = line.members;
  if (operation === "enqueue") return `${sessionId} ${timestamp} ${textIn(content)?.slice(0, 80)}`;
  const call = type === "assistant" && blocksOf(line).find((block) => block.type === "tool_use");
  return call ? `${call.id} ${timestamp}` : textIn(uuid);
}
