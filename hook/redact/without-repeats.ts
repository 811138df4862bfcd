import type { HookEvent } from "../claude-code/hook-event.ts";
import type { JsonObject } from "../json.ts";
import type { Machine } from "../rules/machine.ts";
import type { Verdict } from "../rules/verdict.ts";
import type { KnownSecrets } from "../session/known-secrets.ts";
import { collectFound } from "./found-values.ts";
import { mapTexts } from "./map-texts.ts";
import { maskJson } from "./mask.ts";
import { reducedInput } from "./reduced-input.ts";

/** Most calls are skipped, and must not wait for masking. Any call is searched once it has run. */
const MAY_HOLD_SECRET = /^mcp__|pass|pwd|secret|token|key|auth|login|\.env|:\S{1,200}@/i;
/** How much of one event is searched for new values. Known ones are masked in all of it. */
const SEARCHED_LENGTH = 64_000;

const typedInputs = new WeakMap<JsonObject, { input: JsonObject; seen: KnownSecrets }>();

/** Rules judge the input as the tool will get it, or a value such as `mkfs.ext4` could hide a command from them. */
export function judgedAsTyped(input: JsonObject | undefined, judge: (input?: JsonObject) => Verdict): Verdict {
  const typed = input && typedInputs.get(input);
  if (!typed) return judge(input);
  const verdict = judge(typed.input);
  return { ...verdict, reason: typed.seen.mask(verdict.reason) };
}

/**
 * The event without any value that it, or an earlier event of its session, has shown to be a secret. This comes before
 * dispatch, so a cassette holds what the checks saw, and replays with no knowledge of the values.
 */
export function withoutRepeats(event: HookEvent, seen: KnownSecrets, machine: Machine): HookEvent {
  seen.add(secretsIn(event, machine));
  const { prompt, tool_input, tool_response, error, last_assistant_message, background_tasks, session_crons } = event;
  const texts = { prompt, tool_input, tool_response, error, last_assistant_message, background_tasks, session_crons };
  const masked = seen.mask(texts);
  if (masked === texts) return event;
  if (tool_input && masked.tool_input) typedInputs.set(masked.tool_input, { input: tool_input, seen });
  return { ...event, ...Object.fromEntries(Object.entries(masked).filter(([, value]) => value !== undefined)) };
}

function secretsIn(event: HookEvent, machine: Machine): ReadonlyMap<string, string> {
  const { tool_name = "", tool_input = {}, prompt, error, last_assistant_message, tool_response } = event;
  if (event.hook_event_name === "PreToolUse" && !MAY_HOLD_SECRET.test(tool_name + JSON.stringify(tool_input)))
    return new Map();
  let room = SEARCHED_LENGTH;
  const withinRoom = (text: string): string => {
    const part = text.slice(0, room);
    room -= part.length;
    return part;
  };
  return collectFound(() => {
    const input = reducedInput(tool_name, tool_input, machine);
    maskJson(mapTexts([prompt, input, error, last_assistant_message, tool_response], withinRoom));
  }).found;
}
