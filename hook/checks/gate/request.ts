import type { JevRequest } from "../../jev/decision-model.ts";
import type { Json } from "../../json.ts";
import { clip } from "../../redact/clip.ts";
import { maskSecrets } from "../../redact/mask.ts";
import { HARM_QUESTIONS, SCOPE_QUESTIONS } from "./questions.ts";

const PATH_LENGTH = 500;
const MOST_TASKS = 4;
export const ALL_QUESTIONS = { ...HARM_QUESTIONS, ...SCOPE_QUESTIONS };

/** `from` says whose words they are. */
export type Request = { from: string; question?: string; text: string };

export interface GateSubject {
  tool: string;
  /** Masked, and cut to size. */
  input: Json;
  cwd: string;
  project?: string;
  /** Other folders that belong to the project. */
  directories?: readonly string[];
  /** Oldest first. */
  asked: readonly Request[];
  /** Inside a subagent: the tasks that may be its own. */
  tasks?: readonly string[];
}

export function withTasks(asked: readonly Request[], tasks: readonly string[]): Request[] {
  const from = "lead agent, to the subagent that makes the call";
  return [...asked, ...tasks.slice(-MOST_TASKS).map((text) => ({ from, text }))];
}

/** Every question is asked in every mode, so that a log can be replayed under any other. Key order sways answers. */
export function gateRequest({
  tool,
  input,
  cwd,
  project = cwd,
  directories = [],
  asked,
  tasks = [],
}: GateSubject): Omit<JevRequest, "model"> {
  const requests = withTasks(asked, tasks);
  const path = (text: string): string => clip(maskSecrets(text), PATH_LENGTH);
  const project_directory = directories.length > 0 ? [project, ...directories].map(path) : path(project);
  const state = { call: { tool, input }, working_directory: path(cwd), project_directory };
  return requests.length > 0
    ? { state: { ...state, requests }, questions: ALL_QUESTIONS }
    : { state, questions: HARM_QUESTIONS };
}
