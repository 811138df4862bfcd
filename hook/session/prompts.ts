import { clip, headAndTail, tail } from "../redact/clip.ts";
import { maskSecrets } from "../redact/mask.ts";
import { slot } from "./session.ts";
import { list, optional, text } from "./shape.ts";

const PROMPT_LENGTH = 2000;
const MASKED_END = 100_000;
const SUBSTANTIAL_LENGTH = 40;
const KEPT = { substantial: 3, short: 2 };
const WRAPPED =
  /^(?:Another Claude session sent a message[^\n]*\n\s*)?<(?:(?:agent|teammate|cross-session|non-user)-message|[a-z-]+-notification|coordinator-task|artifact-room-event|channel(?= source=)|tick|bash-(?:input|stdout|stderr))[\s>]/;

/** The user's recent prompts, oldest first. */
export const PROMPTS = slot({ name: "prompts", lasts: "session", shape: list(text), initial: [] });

/** What this turn was asked to do. Absent when its prompt asked for no work. */
export const TURN_PROMPT = slot({ name: "prompt", lasts: "turn", shape: optional(text), initial: undefined });

/** A digest of each prompt that Claude has scheduled. It will arrive just as if the user had typed it. */
export const SCHEDULED = slot({ name: "scheduled", lasts: "session", shape: list(text), initial: [] });

export const isSubstantial = (prompt: string): boolean => prompt.length >= SUBSTANTIAL_LENGTH;

/** A prompt or a subagent's task as it is stored and shown to Jev. */
export function keptText(prompt: string, length = PROMPT_LENGTH): string {
  if (prompt.length <= 2 * MASKED_END) return headAndTail(maskSecrets(prompt).trim(), length);
  // Masking megabytes would outlast the deadline. The words at the cuts go, since half a secret has no shape.
  const start = prompt.slice(0, MASKED_END).split(/(\s)/).slice(0, -1).join("");
  const end = prompt.slice(-MASKED_END).replace(/^\S+/, "");
  return `${clip(maskSecrets(start).trim(), length / 2 - 1)}\n${tail(maskSecrets(end).trim(), length / 2)}`;
}

/** Short prompts are counted apart, so that "yes" and "go on" cannot push out the request that they refer to. */
export function withPrompt(prompts: readonly string[], prompt: string): string[] {
  const all = [...prompts.filter((earlier) => earlier !== prompt), prompt];
  const kept = [
    ...all.filter(isSubstantial).slice(-KEPT.substantial),
    ...all.filter((each) => !isSubstantial(each)).slice(-KEPT.short),
  ];
  return all.filter((each) => kept.includes(each));
}

/** Claude Code hands on as a prompt, in a tag, what agents, tasks and channels report, and the user's own `!` commands. */
export function isUserPrompt(prompt: string): boolean {
  return !WRAPPED.test(prompt.trimStart());
}

/** The name of the slash command that a prompt is. */
export const commandIn = (prompt: string): string | undefined => /^\/([^\s/]+)(?:\s|$)/.exec(prompt)?.[1];

/** The kept text of a prompt in which the user asks for work, which `/jev:status` and its kin do not. */
export function requestIn(prompt = ""): string | undefined {
  if (!isUserPrompt(prompt) || prompt.trimStart().startsWith("/jev:")) return undefined;
  return keptText(prompt) || undefined;
}
