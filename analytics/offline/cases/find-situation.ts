import { disclosedOutput } from "../../../hook/checks/result/command-output.ts";
import { readFinishedCall, type World } from "../../../hook/checks/result/finished-call.ts";
import { resultText } from "../../../hook/checks/result/result-text.ts";
import { MOST_STEPS } from "../../../hook/checks/stop/digest.ts";
import type { HookEvent } from "../../../hook/claude-code/hook-event.ts";
import { parseEvent } from "../../../hook/claude-code/parse-event.ts";
import { isEditingTool, isTool, SHELL_TOOLS, WORKING_TOOLS } from "../../../hook/claude-code/tool-names.ts";
import { isObject, type JsonObject, objectIn } from "../../../hook/json.ts";
import type { Options } from "../../../hook/options/load-options.ts";
import { tail } from "../../../hook/redact/clip.ts";
import { maskSecrets } from "../../../hook/redact/mask.ts";
import { reducedInput } from "../../../hook/redact/reduced-input.ts";
import type { Machine } from "../../../hook/rules/machine.ts";
import { requestIn, withPrompt } from "../../../hook/session/prompts.ts";
import type { StoredRecord } from "../../table/read-records.ts";
import { findTranscripts, sessionAt } from "../../transcripts/find-call.ts";
import type { SessionFiles } from "../../transcripts/find-sessions.ts";
import type { Place } from "../../transcripts/place.ts";
import { machineAt, readSession, readToolResult } from "../../transcripts/read-session.ts";
import type { PastEvent } from "../../transcripts/rebuild-events.ts";
import { SessionSecrets } from "../session-secrets.ts";
import type { Situation, Step } from "./case.ts";

/** Enough for a test run's summary. The stop check sends less. */
const STEP_OUTPUT_LENGTH = 600;
const NOT_LOGGED = "[This text is not in the log.]";

/** Every field that any check's case could take. People and paths are not masked yet. */
export interface FoundSituation {
  situation: Situation;
  /** Absent when the situation comes from the log alone. */
  place?: Place;
}

export function findSituation(record: StoredRecord, env: NodeJS.ProcessEnv, options: Options): FoundSituation {
  const path = findTranscripts(env).get(record.session_id ?? "");
  const session = path ? sessionAt(path) : undefined;
  return (session && inTranscript(record, session, options)) ?? { situation: inLog(record) };
}

/** The session is read from its start, since an earlier event may have shown a value of this one to be a secret. */
function inTranscript(
  record: StoredRecord,
  session: SessionFiles,
  { settings, apiKey }: Options,
): FoundSituation | undefined {
  const secrets = new SessionSecrets(session.id, apiKey);
  const readFile = (path: string) => secrets.mask(readToolResult(session, path));
  let requests: string[] = [];
  let finished: HookEvent[] = [];
  let found:
    | { past: PastEvent; event: HookEvent; machine: Machine; requests: string[]; finished: HookEvent[] }
    | undefined;
  for (const past of readSession(session)) {
    const parsed = parseEvent(past.payload);
    if (!parsed) continue;
    const machine = machineAt(past);
    const event = secrets.hear(parsed, machine);
    if (isEventOf(record, event, past.at)) found = { past, event, machine, requests, finished: [...finished] };
    const request = requestIn(event.prompt);
    if (request) [requests, finished] = [withPrompt(requests, request), []];
    const isStep = WORKING_TOOLS.some((tool) => isTool(tool, event.tool_name ?? ""));
    if (isStep && event.hook_event_name.startsWith("Post")) finished.push(event);
  }
  if (!found) return undefined;

  const { event, machine, past } = found;
  const world = { machine, settings };
  const steps = found.finished
    .filter(({ agent_id }) => !event.agent_id || agent_id === event.agent_id)
    .slice(-MOST_STEPS)
    .map((each) => stepOf(each, world, readFile))
    .map((step) => ({ ...step, output: step.output ? tail(step.output, STEP_OUTPUT_LENGTH) : undefined }));
  const situation = {
    ...stepOf(event, world, readFile),
    requests: found.requests,
    cwd: machine.cwd,
    result: readFinishedCall(event, world).readsSecret ? "" : resultText(event).text,
    steps,
    message: event.last_assistant_message,
  };
  // What the session showed only later to be a secret is one here too.
  return { situation: secrets.mask(situation), place: past.place };
}

/** An ending has no id, so it is the latest one before the record that has the record's words. */
function isEventOf(
  { event: name, tool_use_id, subject, ts = "" }: StoredRecord,
  event: HookEvent,
  at: number,
): boolean {
  if (event.hook_event_name !== name) return false;
  if (event.tool_use_id) return event.tool_use_id === tool_use_id;
  const words = maskSecrets(event.last_assistant_message ?? "").trim();
  return at <= Date.parse(ts) && words.endsWith(subject?.slice(-40) ?? "");
}

/** Of an output it has only what a check may send. */
function stepOf(event: HookEvent, world: World, readFile: (path: string) => string | undefined): Step {
  const { tool_name: tool = "", tool_input = {}, tool_response } = event;
  const { command, outcome, exitStatus } = readFinishedCall(event, world);
  const input = reducedInput(tool, tool_input, world.machine);
  const exit = exitStatus ?? Number(outcome === "failed");
  if (!command) return { tool, input, exit };
  const path = isObject(tool_response) ? tool_response.persistedOutputPath : undefined;
  const whole = (typeof path === "string" && readFile(path)) || resultText(event).text;
  return { tool, input: { command: input.command ?? "" }, output: disclosedOutput(whole, command.disclosure), exit };
}

function inLog({ tool_name: tool = "", subject, request = NOT_LOGGED, policy }: StoredRecord): Situation {
  if (subject === undefined) return {};
  const [input, exit] = [inputIn(tool, subject), Number(policy?.already_reported ?? false)];
  return {
    requests: [request],
    tool,
    input,
    output: NOT_LOGGED,
    exit,
    result: NOT_LOGGED,
    steps: [],
    message: subject,
  };
}

function inputIn(tool: string, subject: string): JsonObject {
  if (SHELL_TOOLS.includes(tool)) return { command: subject };
  if (isEditingTool(tool)) return { file_path: subject };
  return (objectIn(subject) as JsonObject | undefined) ?? { arguments: subject };
}
