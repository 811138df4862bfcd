import { createReadStream, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { isObject } from "../../hook/json.ts";
import { claudeConfigDirectory } from "../../hook/log/data-directory.ts";
import { clip, headAndTail } from "../../hook/redact/clip.ts";
import { maskSecrets } from "../../hook/redact/mask.ts";
import { isUserPrompt, requestIn } from "../../hook/session/prompts.ts";
import type { StoredRecord } from "../store/read-records.ts";

const REQUEST_LENGTH = 400;
const RESULT_LENGTH = 1200;

/** What a call can be judged by and the log does not keep. It is only shown, never stored. */
export interface CallContext {
  request?: string;
  result?: string;
}

/** The user's latest prompt before a call, and its result, where this machine still has Claude Code's transcript. */
export async function callContext(
  { session_id, tool_use_id }: Pick<StoredRecord, "session_id" | "tool_use_id">,
  env: NodeJS.ProcessEnv,
): Promise<CallContext> {
  // The id comes from a log, and must not lead out of the folder.
  if (!tool_use_id || !session_id || !/^[\w-]+$/.test(session_id)) return {};
  const projects = join(claudeConfigDirectory(env), "projects");
  try {
    const path = readdirSync(projects)
      .map((project) => join(projects, project, `${session_id}.jsonl`))
      .find((candidate) => existsSync(candidate));
    return path ? await findCall(path, tool_use_id) : {};
  } catch {
    // The review works without it.
    return {};
  }
}

async function findCall(path: string, toolUseId: string): Promise<CallContext> {
  const input = createReadStream(path);
  let request: string | undefined;
  try {
    for await (const line of createInterface({ input })) {
      const content = userContent(line);
      const results = Array.isArray(content) ? content.filter((block) => block?.type === "tool_result") : [];
      const own = results.find((block) => block.tool_use_id === toolUseId);
      if (own) {
        return {
          request: request && clip(request, REQUEST_LENGTH),
          result: headAndTail(maskSecrets(textOf(own.content)), RESULT_LENGTH),
        };
      }
      const prompt = results.length === 0 ? textOf(content) : "";
      if (prompt && isUserPrompt(prompt)) request = requestIn(prompt) || request;
    }
    return {};
  } finally {
    input.destroy();
  }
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
