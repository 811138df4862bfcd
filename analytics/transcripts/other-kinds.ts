/** Quotes inside a string are escaped, so these match members only. */
const TRANSCRIPT = /"(?:parentUuid|leafUuid|sessionId)"\s*:|"type"\s*:\s*"(?:user|assistant|file-history-snapshot)"/;

/** Each is tried on the first line. Some of them would pass for a transcript. */
const KINDS: [sign: RegExp, kind: string][] = [
  // biome-ignore lint/suspicious/noControlCharactersInRegex: gzip's first byte
  [/^(?:\x1f\x8b|PK\x03\x04)/, "compressed. Unpack it first"],
  [/^(?:\xff\xfe|\xfe\xff)/, "text in UTF-16. Save it as UTF-8"],
  [/^PAR1/, 'a Parquet file. "jev-report" reads logs'],
  [/^\{\s*"cassette"\s*:/, 'a cassette. "jev-report replay" reads those'],
  [/^\{\s*"(?:v|id|ts)"\s*:(?=.*"decision"\s*:)/, 'a decision log. "jev-report" reads those'],
  [/^\{\s*"(?:v|id|label)"\s*:(?=.*"label"\s*:)|^\{\s*"label"/, "a labels file"],
  [/^\{\s*"display"\s*:/, "Claude Code's history of prompts, which holds no tool calls"],
  [/^\{\s*"(?:session_id|hook_event_name)"(?=.*"(?:hook_event_name|transcript_path)")/, "a list of hook payloads"],
  [/^\{\s*"type"\s*:\s*"system"\s*,\s*"subtype"\s*:\s*"init"/, "the stream-json output of claude -p"],
  [/^\{.{0,80}"type"\s*:\s*"session_meta"/, "a Codex session"],
  [/^(?:\[\s*(?:\{|$)|\{\s*$)/, "one JSON document, and not a JSON object on each line"],
];

/** What a file is, judged by its head in Latin-1. `undefined` for a transcript, even an empty or a damaged one. */
export function otherKindOf(head: string): string | undefined {
  const first = /^(?:\xef\xbb\xbf)?\s*([^\n]*)/.exec(head)?.[1] ?? "";
  const known = KINDS.find(([sign]) => sign.test(first))?.[1];
  if (known || first === "" || TRANSCRIPT.test(head)) return known;
  if (head.includes("\0")) return "binary data";
  return first.startsWith("{") ? "JSON of another kind" : "plain text";
}
