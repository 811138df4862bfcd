import { type HookEvent, oncePerEvent } from "../../claude-code/hook-event.ts";
import { isEditingTool, RESOURCE_TOOL } from "../../claude-code/tool-names.ts";
import { isObject } from "../../json.ts";
import { maskJson } from "../../redact/mask.ts";
import { dialectOf } from "../../rules/shell/script.ts";

export interface ResultText {
  /** Masked. */
  text: string;
  /** The result also holds a picture or other data that `text` says nothing about. */
  hasMedia: boolean;
}

/** Claude Code's own timings, which Claude is not shown and which differ on every run. */
const TIMING = /^duration(?:Ms|Seconds)$/;
const MEDIA = { type: "image", data: "" };

/** The words that Claude gets back from a call. */
export const resultText = oncePerEvent((event): ResultText => {
  const parts = partsOf(event);
  const readable = parts.filter((part) => !isMedia(part));
  return { text: flattened(maskJson(readable)), hasMedia: readable.length < parts.length };
});

function partsOf({ hook_event_name, tool_name = "", tool_response, error = "" }: HookEvent): readonly unknown[] {
  if (hook_event_name === "PostToolUseFailure") return [error.replace(/^Exit code -?\d+\r?\n?/, "")];
  if (isEditingTool(tool_name)) return [];
  if (Array.isArray(tool_response)) return tool_response;
  if (!isObject(tool_response) || tool_name.startsWith("mcp__")) return [tool_response];
  const { stdout, stderr, isImage, file, contents } = tool_response;
  if (dialectOf(tool_name)) return isImage ? [MEDIA] : [stdout, stderr];
  if (tool_name === RESOURCE_TOOL && Array.isArray(contents)) return contents;
  if (tool_name === "Read") return [isObject(file) && typeof file.content === "string" ? file.content : MEDIA];
  return [Object.fromEntries(Object.entries(tool_response).filter(([name]) => !TIMING.test(name)))];
}

function isMedia(part: unknown): boolean {
  if (!isObject(part)) return false;
  if (part.type === "resource") return isObject(part.resource) && "blob" in part.resource;
  if ("uri" in part && "blob" in part) return true;
  return (part.type === "image" || part.type === "audio") && (typeof part.data === "string" || isObject(part.source));
}

function flattened(value: unknown): string {
  if (Array.isArray(value)) return value.map(flattened).filter(Boolean).join("\n");
  if (!isObject(value)) return `${value ?? ""}`;
  const { type, text, ...rest } = value;
  if (type === "text" && typeof text === "string") return flattened([text, rest]);
  return flattened(Object.entries(value).map(([name, member]) => `${name}: ${flattened(member)}`));
}

/** A rough count of Claude's tokens in a text. Hooks are not told the real one. */
export function tokensIn(text: string): number {
  return Math.ceil(text.length / 4);
}
