import { basename } from "node:path";
import { globSync } from "tinyglobby";
import { requestIn, withPrompt } from "../../hook/session/prompts.ts";
import { InputError } from "../errors.ts";
import { findSessions, projectsDirectory, type SessionFiles } from "./find-sessions.ts";
import { textIn } from "./line.ts";
import { readSession } from "./read-session.ts";
import type { PastCall, PastEvent } from "./rebuild-events.ts";

export interface FoundCall {
  /** Not masked. */
  call: PastCall;
  /** Its PreToolUse, and the event after it if there was one. */
  events: PastEvent[];
  /** The user's prompts before it, oldest first and masked, as the gate keeps them. */
  requests: string[];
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
  let requests: string[] = [];
  let found: FoundCall | undefined;
  for (const event of readSession(session)) {
    const request = requestIn(textIn(event.payload.prompt));
    if (request) requests = withPrompt(requests, request);
    if (event.call?.id !== toolUseId) continue;
    found ??= { call: event.call, events: [], requests };
    if (found.events.push(event) === 2 || event.call.fate === "refused") break;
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
