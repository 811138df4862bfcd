import { createReadStream } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { globSync } from "tinyglobby";
import { isObject } from "../../../hook/json.ts";
import { claudeConfigDirectory } from "../../../hook/log/data-directory.ts";
import { clip, headAndTail } from "../../../hook/redact/clip.ts";
import { maskSecrets } from "../../../hook/redact/mask.ts";
import { isUserPrompt, requestIn } from "../../../hook/session/prompts.ts";
import type { StoredRecord } from "../../table/read-records.ts";

const REQUEST_LENGTH = 400;
const CALL_LENGTH = 600;
const RESULT_LENGTH = 1200;

/** What a call can be judged by and the log does not keep. It is only shown, never stored. */
export interface CallContext {
  call?: string;
  request?: string;
  result?: string;
}

/** The paths of the transcripts that Claude Code still has on this machine, by session. */
export function findTranscripts(env: NodeJS.ProcessEnv): Map<string, string> {
  const projects = join(claudeConfigDirectory(env), "projects");
  const paths = globSync("*/*.jsonl", { cwd: projects, absolute: true, dot: true });
  return new Map(paths.map((path) => [basename(path, ".jsonl"), path]));
}

/** A call's input, the user's latest prompt before it, and its result, as far as a transcript has them. */
export async function callContext(
  { session_id, tool_use_id }: Pick<StoredRecord, "session_id" | "tool_use_id">,
  transcripts: ReadonlyMap<string, string>,
): Promise<CallContext> {
  const path = transcripts.get(session_id ?? "");
  // The transcript's format is Claude Code's own, and the review works without it.
  return path && tool_use_id ? findCall(path, tool_use_id).catch(() => ({})) : {};
}

async function findCall(path: string, toolUseId: string): Promise<CallContext> {
  const input = createReadStream(path);
  let request: string | undefined;
  let call: string | undefined;
  try {
    for await (const line of createInterface({ input })) {
      if (line.includes(toolUseId)) call ??= callIn(line, toolUseId);
      const content = userContent(line);
      const results = Array.isArray(content) ? content.filter((block) => block?.type === "tool_result") : [];
      const own = results.find((block) => block.tool_use_id === toolUseId);
      if (own) {
        return {
          call,
          request: request && clip(request, REQUEST_LENGTH),
          result: headAndTail(maskSecrets(textOf(own.content)), RESULT_LENGTH),
        };
      }
      const prompt = results.length === 0 ? textOf(content) : "";
      if (prompt && isUserPrompt(prompt)) request = requestIn(prompt) || request;
    }
    return { call };
  } finally {
    input.destroy();
  }
}

function callIn(line: string, toolUseId: string): string | undefined {
  const content = JSON.parse(line).message?.content;
  const input = Array.isArray(content) ? content.find((block) => block?.id === toolUseId)?.input : undefined;
  if (!isObject(input)) return undefined;
  const values = typeof input.command === "string" ? [input.command] : Object.values(input);
  const texts = values.map((value) => maskSecrets(typeof value === "string" ? value : JSON.stringify(value)));
  return clip(texts.join(" "), CALL_LENGTH);
}

function userContent(line: string): unknown {
  if (!line.includes('"type":"user"')) return undefined;
  const entry: unknown = JSON.parse(line);
  const isSpoken = isObject(entry) && entry.type === "user" && !entry.isMeta && !entry.isCompactSummary;
  return isSpoken && isObject(entry.message) ? entry.message.content : undefined;
}

function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return Array.isArray(content) ? content.flatMap((block) => block?.text ?? []).join("\n") : "";
}
