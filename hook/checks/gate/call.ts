import { hash } from "node:crypto";
import type { HookEvent } from "../../claude-code/hook-event.ts";
import { isObject, type Json, type JsonObject } from "../../json.ts";
import { FIELDS } from "../../log/fields.ts";
import { clip, headAndTail } from "../../redact/clip.ts";
import { maskJson, maskSecrets } from "../../redact/mask.ts";
import { reducedInput } from "../../redact/reduced-input.ts";
import type { Machine } from "../../rules/machine.ts";
import { sidecarOf, splitMarker } from "../../rules/shell/marker.ts";
import { dialectOf } from "../../rules/shell/script.ts";

const INPUT_LENGTH = 4000;
const MOST_FIELDS = 12;

/** A tool call as the gate knows it. All its text is masked. */
export interface Call {
  tool: string;
  isShell: boolean;
  fingerprint: string;
  /** What Jev is shown. */
  input: Json;
  /** The command, the file's path, or the arguments. */
  summary: string;
  /** `tripId` makes it a sidecar: a command that does nothing but answer another call's trip. */
  marker?: { reason: string; tripId?: string };
}

export function readCall({ tool_name: tool = "", tool_input: given = {} }: HookEvent, machine: Machine): Call {
  const tool_input = reducedInput(tool, given, machine);
  const dialect = dialectOf(tool);
  if (dialect && typeof tool_input.command === "string") {
    const marked = splitMarker(tool_input.command, dialect);
    const { reason, ...sidecar } = sidecarOf(marked) ?? { reason: marked.reason };
    const command = maskSecrets(marked.command);
    return {
      tool,
      isShell: true,
      fingerprint: fingerprintOf(tool, command),
      input: { command: headAndTail(command, INPUT_LENGTH) },
      summary: clip(command, FIELDS.subject.limit),
      marker: reason === undefined ? undefined : { reason: clip(maskSecrets(reason), INPUT_LENGTH), ...sidecar },
    };
  }
  const masked = maskJson(tool_input);
  const action = withoutDescription(masked);
  // To an MCP tool a description is content, such as the body of a ticket. To the others it is the agent's own excuse.
  const isMcp = tool.startsWith("mcp__");
  const path = isMcp ? undefined : (action.file_path ?? action.notebook_path);
  return {
    tool,
    isShell: false,
    fingerprint: fingerprintOf(tool, sortedJson(action)),
    input: fitted(isMcp ? masked : action),
    summary: clip(asText(path ?? action), FIELDS.subject.limit),
  };
}

const withoutDescription = ({ description: _, ...action }: JsonObject): JsonObject => action;

/**
 * Beside the masked call in a log or cassette, a hash of the raw one would let anyone test guesses at a secret. So
 * calls that differ only in masked text are one call to trips, notes and the progress check, as they are to Jev.
 */
function fingerprintOf(tool: string, masked: string): string {
  return hash("sha256", `${tool}\0${masked}`).slice(0, 16);
}

function sortedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(sortedJson).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${sortedJson(value[key])}`).join(",")}}`;
}

/** Shares the room among the fields, so that a long `old_string` cannot crowd out the path or the `new_string`. */
function fitted(input: JsonObject): Json {
  const fields = Object.entries(input).map(([name, value]) => ({ name: clip(name, 60), text: asText(value) }));
  if (fields.length > MOST_FIELDS) return headAndTail(asText(input), INPUT_LENGTH);
  let room = INPUT_LENGTH;
  for (const [rank, field] of fields.toSorted((a, b) => a.text.length - b.text.length).entries()) {
    field.text = headAndTail(field.text, Math.floor(room / (fields.length - rank)));
    room -= field.text.length;
  }
  return Object.fromEntries(fields.map(({ name, text }) => [name, text]));
}

function asText(value: Json | undefined): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}
