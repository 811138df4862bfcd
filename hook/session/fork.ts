import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { HookEvent } from "../claude-code/hook-event.ts";
import { Transcript } from "../claude-code/transcript.ts";
import { readIfPossible, replacePrivate } from "../files.ts";
import { APPROVALS, amongPrompts, withApprovals } from "./approvals.ts";
import { FileStore } from "./file-store.ts";
import { isSessionOff, SWITCHED, setSessionOff } from "./off-switch.ts";
import { PROMPTS, SCHEDULED, withPrompt } from "./prompts.ts";
import { Session, type SessionState } from "./session.ts";
import { sessionPath, sessionsDirectory } from "./session-path.ts";

/**
 * Gives a forked session the requests and the off switch of its original. Only the transcript names the original, and
 * Claude Code may write that after the first prompt, so a file marks the fork until then. Gives false while the fork
 * may yet turn out to be off, when nothing of it may be sent.
 */
export async function settleFork(directory: string, event: HookEvent): Promise<boolean> {
  const { session_id: id = "", transcript_path: path = "" } = event;
  const mark = sessionPath(directory, id, "fork");
  const original = new Transcript(path).forkedFrom(id);
  // After a whole turn, a transcript that names no original never will.
  if (!original && event.hook_event_name !== "Stop") {
    if (!existsSync(mark)) replacePrivate(mark, "");
    return readIfPossible(mark) === SWITCHED || !isAnyOff(directory, dirname(path));
  }
  if (original) {
    if (isSessionOff(directory, original) && readIfPossible(mark) !== SWITCHED) setSessionOff(directory, id, true);
    const { state } = await new FileStore(directory, original).read();
    await new FileStore(directory, id).update((own) => ({
      state: inherited(state, own),
      records: [],
      result: undefined,
    }));
  }
  rmSync(mark, { force: true });
  return true;
}

function isAnyOff(directory: string, transcripts: string): boolean {
  return readdirSync(sessionsDirectory(directory)).some(
    (name) => name.endsWith(".off") && existsSync(join(transcripts, name.replace(/off$/, "jsonl"))),
  );
}

function inherited(originalState: SessionState, ownState: SessionState): SessionState {
  const [original, own] = [new Session(originalState, 0), new Session(ownState, 0)];
  const prompts = own.get(PROMPTS).reduce(withPrompt, original.get(PROMPTS));
  const approvals = withApprovals(
    amongPrompts(original.get(APPROVALS), original.get(PROMPTS), prompts),
    own.get(APPROVALS).map((approval) => ({ ...approval, after: prompts.length })),
  );
  // No event made this change, so a recording must lose its place and start again from a copy of the state.
  const { tape: _, ...slots } = ownState.session;
  const scheduled = [...original.get(SCHEDULED), ...own.get(SCHEDULED)];
  return {
    ...ownState,
    session: { ...slots, [PROMPTS.name]: prompts, [APPROVALS.name]: approvals, [SCHEDULED.name]: scheduled },
  };
}
