import { headAndTail } from "../redact/clip.ts";
import { maskSecrets } from "../redact/mask.ts";
import { slot } from "./session.ts";
import { list, text } from "./shape.ts";

const PROMPT_LENGTH = 2000;
const SUBSTANTIAL_LENGTH = 40;
const KEPT = { substantial: 3, short: 2 };

/** The user's recent prompts, oldest first. */
export const PROMPTS = slot({ name: "prompts", lasts: "session", shape: list(text), initial: [] });

/** A prompt or a subagent's task as it is stored and shown to Jev. */
export function keptText(prompt: string): string {
  return headAndTail(maskSecrets(prompt).trim(), PROMPT_LENGTH);
}

/** Short prompts are counted apart, so that "yes" and "go on" cannot push out the request that they refer to. */
export function withPrompt(prompts: readonly string[], prompt: string): string[] {
  const all = [...prompts.filter((earlier) => earlier !== prompt), prompt];
  const kept = [
    ...all.filter((each) => each.length >= SUBSTANTIAL_LENGTH).slice(-KEPT.substantial),
    ...all.filter((each) => each.length < SUBSTANTIAL_LENGTH).slice(-KEPT.short),
  ];
  return all.filter((each) => kept.includes(each));
}

/** Claude Code reports a finished background task through the same event as a prompt. */
export function isUserPrompt(prompt: string): boolean {
  return !prompt.trimStart().startsWith("<task-notification>");
}

/** `/jev:status` and its kin ask for no work. */
export function isOwnCommand(prompt: string): boolean {
  return prompt.trimStart().startsWith("/jev:");
}
