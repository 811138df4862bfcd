import { type Members, textIn } from "./line.ts";

/** Claude Code writes many things in the user's name. Only a `prompt` reaches the prompt hook. */
export type UserText =
  | { kind: "prompt"; prompt: string; isCommand?: true }
  | { kind: "interrupt" | "stop-feedback" | "local" | "context"; text: string };

const LOCAL = /^<(?:command-name|local-command-\w+|bash-(?:input|stdout|stderr)|user-memory-input)>/;
const CONTEXT_BLOCK = /^<(ide_\w+|system-reminder)>.*<\/\1>\s*$/s;

export function userTextOf(blocks: readonly Members[], line: Members): UserText {
  const texts = blocks.flatMap((block) => textIn(block.text) ?? []);
  const text = texts.filter((each) => !CONTEXT_BLOCK.test(each)).join("\n");
  if (text.startsWith("Stop hook feedback:")) return { kind: "stop-feedback", text };
  if (line.isMeta || line.isCompactSummary || (texts.length > 0 && !text)) return { kind: "context", text };
  if (text.startsWith("[Request interrupted by user")) return { kind: "interrupt", text };
  if (LOCAL.test(text)) return { kind: "local", text };
  if (!text.startsWith("<command-message>")) return { kind: "prompt", prompt: text };
  const name = /<command-name>\/?([^<]*)</.exec(text)?.[1] ?? "";
  const words = /<command-args>(.*)<\/command-args>/s.exec(text)?.[1] ?? "";
  return { kind: "prompt", prompt: `/${name} ${words}`.trimEnd(), isCommand: true };
}
