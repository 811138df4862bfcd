import { basename } from "node:path";
import { globSync } from "tinyglobby";
import { InputError } from "../errors.ts";
import { findSessions, projectsDirectory, type SessionFiles } from "./find-sessions.ts";
import { readSession } from "./read-session.ts";
import type { PastCall, PastEvent } from "./rebuild-events.ts";

export interface FoundCall {
  /** Not masked. */
  call: PastCall;
  /** Its first event, and those of the session before that. */
  event: PastEvent;
  earlier: PastEvent[];
}

/** The paths of the transcripts that Claude Code still has on this machine, by session. */
export function findTranscripts(env: NodeJS.ProcessEnv): Map<string, string> {
  const paths = globSync("*/*.jsonl", { cwd: projectsDirectory(env), absolute: true, dot: true });
  return new Map(paths.map((path) => [basename(path, ".jsonl"), path]));
}

/** Also looks in the files of the session's subagents. */
export function findCall(transcript: string, toolUseId: string): FoundCall | undefined {
  const session = sessionAt(transcript);
  if (!session) return undefined;
  const earlier: PastEvent[] = [];
  let found: FoundCall | undefined;
  for (const event of readSession(session)) {
    if (event.call?.id !== toolUseId) {
      if (!found) earlier.push(event);
      continue;
    }
    // The call's result is known once its second event has been read.
    if (found) break;
    found = { call: event.call, event, earlier };
    if (event.call.fate === "refused") break;
  }
  return found;
}

export function sessionAt(transcript: string): SessionFiles | undefined {
  try {
    return findSessions([transcript], {}).sessions[0];
  } catch (error) {
    // Claude Code deletes old transcripts at any time.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
