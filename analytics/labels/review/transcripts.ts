import { clip, headAndTail } from "../../../hook/redact/clip.ts";
import { maskSecrets } from "../../../hook/redact/mask.ts";
import { findCall } from "../../transcripts/find-call.ts";
import { type Members, textOf } from "../../transcripts/line.ts";

const REQUEST_LENGTH = 400;
const CALL_LENGTH = 600;
const RESULT_LENGTH = 1200;

/** What a call can be judged by and the log does not keep. It is only shown, never stored. */
export interface CallContext {
  call?: string;
  request?: string;
  result?: string;
}

/** A call's input, the user's latest prompt before it, and its result, as far as a transcript has them. */
export function callContext(
  { session_id, tool_use_id }: { session_id?: string | null; tool_use_id?: string | null },
  transcripts: ReadonlyMap<string, string>,
): CallContext {
  const path = transcripts.get(session_id ?? "");
  const found = path && tool_use_id && findCall(path, tool_use_id);
  if (!found) return {};
  const { input, shown } = found.call;
  const request = found.requests.at(-1);
  return {
    call: callText(input) || undefined,
    request: request && clip(request, REQUEST_LENGTH),
    result: shown === undefined ? undefined : headAndTail(maskSecrets(textOf(shown)), RESULT_LENGTH),
  };
}

function callText(input: Members): string {
  const values = typeof input.command === "string" ? [input.command] : Object.values(input);
  const texts = values.map((value) => maskSecrets(typeof value === "string" ? value : JSON.stringify(value)));
  return clip(texts.join(" "), CALL_LENGTH);
}
