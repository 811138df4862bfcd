import type { CheckRun } from "../../../hook/checks/check-context.ts";
import { usersRequests } from "../../../hook/checks/gate/asked.ts";
import { type Request, withTasks } from "../../../hook/checks/gate/request.ts";
import { parseEvent } from "../../../hook/claude-code/parse-event.ts";
import type { Json, JsonObject } from "../../../hook/json.ts";
import { DEFAULT_SETTINGS } from "../../../hook/options/settings.ts";
import { headAndTail } from "../../../hook/redact/clip.ts";
import { maskJson, maskSecrets } from "../../../hook/redact/mask.ts";
import { reducedInput } from "../../../hook/redact/reduced-input.ts";
import { type CheckRoute, ROUTES } from "../../../hook/routes.ts";
import { splitMarker } from "../../../hook/rules/shell/marker.ts";
import { dialectOf } from "../../../hook/rules/shell/script.ts";
import { commandIn } from "../../../hook/session/prompts.ts";
import { tasksOf } from "../../../hook/session/subagent-tasks.ts";
import { OfflineSession, remembersForGate } from "../../offline/runner.ts";
import { SessionSecrets } from "../../offline/session-secrets.ts";
import { findCall } from "../../transcripts/find-call.ts";
import { textOf } from "../../transcripts/line.ts";
import { machineAt } from "../../transcripts/read-session.ts";
import type { PastEvent } from "../../transcripts/rebuild-events.ts";

/** Five times what Jev is shown. */
const CALL_LENGTH = 20_000;
const RESULT_LENGTH = 1200;

const REMEMBERING = ROUTES.filter(remembersForGate);

/** What a call can be judged by and the log does not keep. It is only shown, never stored. */
export interface CallContext {
  call?: string;
  /** Oldest first. */
  requests?: Request[];
  result?: string;
}

/** A call's input, what had been asked for by then, and its result, as far as a transcript has them. */
export async function callContext(
  { session_id, tool_use_id }: { session_id?: string | null; tool_use_id?: string | null },
  transcripts: ReadonlyMap<string, string>,
  apiKey?: string,
): Promise<CallContext> {
  const path = transcripts.get(session_id ?? "");
  const found = path && tool_use_id && findCall(path, tool_use_id);
  if (!found) return {};
  const { call, event, earlier } = found;
  const tool = String(event.payload.tool_name ?? "");
  const secrets = new SessionSecrets(session_id ?? "", apiKey);
  const requests = await requestsAt(event, earlier, secrets);
  const result = call.shown === undefined ? undefined : textOf(call.shown);
  const ended = parseEvent({ ...event.payload, hook_event_name: "PostToolUse", tool_response: result });
  if (ended) secrets.hear(ended, machineAt(event));
  const input = secrets.mask(reducedInput(tool, call.input as JsonObject, machineAt(event)));
  return {
    call: headAndTail(callText(tool, input), CALL_LENGTH) || undefined,
    requests,
    result: result && headAndTail(maskSecrets(secrets.mask(result)), RESULT_LENGTH),
  };
}

function callText(tool: string, input: JsonObject): string {
  // Jev sees no marker, and one would give away that the call was stopped.
  if (typeof input.command === "string")
    return maskSecrets(splitMarker(input.command, dialectOf(tool) ?? "bash").command);
  const asText = (value: Json | undefined): string => (typeof value === "string" ? value : JSON.stringify(value));
  return Object.entries(maskJson(input))
    .map(([name, value]) => `${name}: ${asText(value)}`)
    .join("\n");
}

/** The hooks' own code goes through the session, so these are the requests that the gate sends with the call. */
async function requestsAt(
  target: PastEvent,
  earlier: readonly PastEvent[],
  secrets: SessionSecrets,
): Promise<Request[]> {
  let requests: Request[] = [];
  const look: CheckRun = async (context) => {
    const session = await context.read();
    const { agent_id } = target.payload;
    requests = withTasks(
      usersRequests(context, session),
      typeof agent_id === "string" ? tasksOf(session, agent_id) : [],
    );
    return undefined;
  };
  // Any event would do to get a look at the state. No remembering route takes this one.
  const looking: CheckRoute = { check: "gate", on: { Stop: true }, load: async () => look };
  const hooks = new OfflineSession(DEFAULT_SETTINGS, undefined, [...REMEMBERING, looking]);
  const bodies = new Map<string | undefined, string>();
  for (const past of [...earlier, { ...target, payload: { ...target.payload, hook_event_name: "Stop" as const } }]) {
    const [parsed, machine] = [parseEvent(past.payload), machineAt(past)];
    const event = parsed && secrets.hear(parsed, machine);
    if (!event || !hooks.hears(event)) continue;
    if (past.commandBody) bodies.set(commandIn(event.prompt ?? ""), past.commandBody);
    await hooks.run(event, { at: past.at, machine, commandBody: (name) => secrets.mask(bodies.get(name)) });
  }
  return requests;
}
