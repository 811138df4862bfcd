import { isObject } from "../../json.ts";
import { textsIn } from "../../redact/map-texts.ts";
import { maskSecrets } from "../../redact/mask.ts";
import { locate } from "../../rules/locate.ts";
import type { CheckContext } from "../check-context.ts";

const MOST_FILES = 16;
const SAVED = /\) saved to ([^\n]{1,1000}?[/\\]tool-results[/\\]mcp-[\w.-]{1,200}\w)/g;
const NOT_TEXT = /\0|\ufffd[^\ufffd]{0,8}\ufffd/;

/** The masked text of a result's base64 resources. Claude Code saves each to a file, which Claude goes on to read. */
export function resourceTexts(context: CheckContext): string[] {
  const { tool_response } = context.event;
  const paths = textsIn(tool_response).flatMap((text) => [...text.matchAll(SAVED)].map(([, path = ""]) => path));
  const saved = [...new Set(paths)].filter((path) => isOwnResult(path, context)).slice(0, MOST_FILES);
  return [...saved.map((path) => context.readFile(path) ?? ""), ...inlineBlobs(tool_response)]
    .filter((text) => text && !NOT_TEXT.test(text))
    .map((text) => maskSecrets(text));
}

/** A server can write such a notice itself, and must not have any other file sent to Jev. */
function isOwnResult(path: string, { machine, event }: CheckContext): boolean {
  const [, folder, session] = /^(.*)\/projects\/[^/]+\/([^/]+)\/tool-results\/[^/]+$/.exec(locate(path, machine)) ?? [];
  return folder === locate(machine.configDirectory, machine) && session === event.session_id;
}

/** As older releases of Claude Code hand them on. */
function inlineBlobs(response: unknown): string[] {
  const parts = isObject(response) ? response.contents : response;
  return (Array.isArray(parts) ? parts : []).filter(isObject).flatMap((part) => {
    const { blob } = isObject(part.resource) ? part.resource : part;
    return typeof blob === "string" ? [Buffer.from(blob, "base64").toString()] : [];
  });
}
