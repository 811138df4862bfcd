import { hash } from "node:crypto";
import type { HookEvent } from "../../claude-code/hook-event.ts";
import { isObject, type Json, type JsonObject } from "../../json.ts";

/** A result as text, and the way back. Claude Code ignores a replacement that is not in the tool's own shape. */
export interface OutputShape {
  text: string;
  /**
   * `span`: Claude Code numbers the lines itself, so only the two ends can go. `names`: each line is a file's name, so
   * nothing can stand in for those that go. `text`: a marker stands in each gap.
   */
  layout: "span" | "names" | "text";
  replaced(lines: readonly string[], firstLine: number): Json;
}

/** `undefined` for a result that is not plain text, or is not all there. */
export function outputShape({ tool_name = "", tool_response: response }: HookEvent): OutputShape | undefined {
  if (tool_name.startsWith("mcp__")) return mcpShape(response);
  if (!isObject(response)) return undefined;
  const fields = response as JsonObject;
  if (tool_name === "Read") return readShape(fields);
  if (tool_name === "Bash") return bashShape(fields);
  if (tool_name === "Grep" && fields.mode === "content") {
    return textShape(fields.content, (content, numLines) => ({ ...fields, content, numLines }));
  }
  return tool_name === "Glob" || fields.mode === "files_with_matches" ? namesShape(fields) : undefined;
}

function textShape(text: unknown, rebuild: (text: string, count: number) => Json): OutputShape | undefined {
  if (typeof text !== "string") return undefined;
  return { text, layout: "text", replaced: (lines) => rebuild(lines.join("\n"), lines.length) };
}

function readShape(response: JsonObject): OutputShape | undefined {
  const file = response.file as JsonObject | undefined;
  if (response.type !== "text" || typeof file?.content !== "string" || file.startLine !== 1) return undefined;
  return {
    text: file.content,
    layout: "span",
    replaced: (lines, startLine) => ({
      ...response,
      file: { ...file, content: lines.join("\n"), startLine, numLines: lines.length },
    }),
  };
}

/** Output that Claude Code moved to a file reaches Claude as a short preview already. */
function bashShape(response: JsonObject): OutputShape | undefined {
  if (response.stderr || response.isImage || response.persistedOutputPath) return undefined;
  return textShape(response.stdout, (stdout) => ({ ...response, stdout }));
}

function namesShape(response: JsonObject): OutputShape | undefined {
  const { filenames } = response;
  const isName = (name: Json): boolean => typeof name === "string" && !name.includes("\n");
  if (!Array.isArray(filenames) || !filenames.every(isName)) return undefined;
  return {
    text: filenames.join("\n"),
    layout: "names",
    replaced: (names) => ({ ...response, filenames: names, numFiles: names.length }),
  };
}

/** Structured content stays whole, since a part of JSON is not JSON. */
function mcpShape(response: Json | undefined): OutputShape | undefined {
  if (!Array.isArray(response)) return textShape(response, (text) => text);
  const [block, ...others] = response;
  if (block?.type !== "text" || others.length > 0 || /^\s*[[{]\s*["[{]/.test(block.text)) return undefined;
  return textShape(block.text, (text) => [{ ...block, text }]);
}

/** By content, so that the name is the same in a replay, and tells when a call gives the same result again. */
export function originalName(event: HookEvent): string {
  return `${hash("sha256", outputShape(event)?.text ?? "").slice(0, 16)}.txt`;
}
