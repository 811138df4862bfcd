import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import type { HookEvent } from "../claude-code/hook-event.ts";
import { Transcript } from "../claude-code/transcript.ts";
import { readIfPossible, replacePrivate } from "../files.ts";
import { APPROVALS, amongPrompts, withApprovals } from "./approvals.ts";
import { FileStore } from "./file-store.ts";
import { isSessionOff, SWITCHED, setSessionOff } from "./off-switch.ts";
import { PROMPTS, SCHEDULED, withPrompt } from "./prompts.ts";
import { SeenSecrets } from "./seen-secrets.ts";
import { Session, type SessionState } from "./session.ts";
import { sessionPath, sessionsDirectory } from "./session-path.ts";

/**
 * Gives a forked session the requests, the known secrets and the off switch of its original. Only the transcript names
 * the original, and Claude Code may write that after the first prompt. Until then a file marks the fork, and any session
 * of the project may be its original. Gives false while it may yet turn out to be off, when nothing of it may be sent.
 */
export async function settleFork(directory: string, event: HookEvent): Promise<boolean> {
  const { session_id: id = "", transcript_path: path = "" } = event;
  const mark = sessionPath(directory, id, "fork");
  const original = new Transcript(path).forkedFrom(id);
  // After a whole turn, a transcript that names no original never will.
  if (!original && event.hook_event_name !== "Stop") {
    if (!existsSync(mark)) {
      replacePrivate(mark, "");
      SeenSecrets.inherit(directory, id, sessionsWith("seen", directory, dirname(path)));
    }
    return readIfPossible(mark) === SWITCHED || sessionsWith("off", directory, dirname(path)).length === 0;
  }
  if (original) {
    if (isSessionOff(directory, original) && readIfPossible(mark) !== SWITCHED) setSessionOff(directory, id, true);
    SeenSecrets.inherit(directory, id, [original]);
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

/** The sessions of a project that have a file of this kind, the one last at work last. */
function sessionsWith(ending: "off" | "seen", directory: string, transcripts: string): string[] {
  return readdirSync(sessionsDirectory(directory))
    .map((file) => parse(file))
    .flatMap(({ name, ext }) => {
      const transcript =
        ext === `.${ending}` && statSync(join(transcripts, `${name}.jsonl`), { throwIfNoEntry: false });
      return transcript ? { name, time: transcript.mtimeMs } : [];
    })
    .sort((left, right) => left.time - right.time)
    .map(({ name }) => name);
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
