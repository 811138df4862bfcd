import { JevError } from "../jev/decision-model.ts";
import { isObject } from "../json.ts";
import { clip } from "../redact/clip.ts";
import { unlessItFails } from "../unless-it-fails.ts";
import { EVENT_FIELDS, EVENT_NAMES, FIELD_KINDS, type HookEvent } from "./hook-event.ts";
import { parseBounded } from "./limits.ts";

const NAME_LENGTH = 200;

// An `mcp_tool` hook gets every value as text: JSON for an object, "true" for a flag, and "" when there is none.
const READERS = {
  name: (value: unknown) => (typeof value === "string" ? clip(value, NAME_LENGTH) : undefined),
  text: (value: unknown) => (typeof value === "string" ? value : undefined),
  flag: (value: unknown) => value === true || value === "true",
  object: (value: unknown) => [decoded(value)].find(isObject),
  list: (value: unknown) => [decoded(value)].find(Array.isArray),
  json: decodedIfJson,
};

/** `undefined` for an event that no check knows. Throws a `JevError` for a payload that cannot be read. */
export function parseEvent(payload: unknown, registeredAs?: string): HookEvent | undefined {
  if (!isObject(payload)) throw new JevError("rejected", "The event is not a JSON object, so it was not checked.");
  const name = EVENT_NAMES.find((known) => known === (registeredAs || payload.hook_event_name));
  if (!name) return undefined;
  const event: Record<string, unknown> = { hook_event_name: name };
  for (const field of EVENT_FIELDS[name]) {
    const given = payload[field] ?? "";
    const value = given === "" ? undefined : READERS[FIELD_KINDS[field]](given);
    if (value !== undefined) event[field] = value;
  }
  return event as HookEvent;
}

function decoded(value: unknown): unknown {
  return typeof value === "string" && /^[[{]/.test(value) ? parseBounded(value) : value;
}

/** The server cannot tell a string that holds JSON from an object, so both hosts read it as the object. */
function decodedIfJson(value: unknown): unknown {
  return typeof value === "object" ? value : (unlessItFails(() => decoded(String(value))) ?? value);
}
