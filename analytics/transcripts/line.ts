import { isObject } from "../../hook/json.ts";

export type Members = Record<string, unknown>;

/** One line of a transcript. Its format is Claude Code's own and changes, so every member may be anything. */
export interface Line {
  members: Members;
  /** Its own time, or else that of the line before. */
  at: number;
  path: string;
  number: number;
  /** The subagent whose line it is, where the file or a wrapping line says so. */
  agent?: string;
}

export const textIn = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

export const membersIn = (value: unknown): Members => (isObject(value) ? value : {});

export function blocksOf({ members }: Line): Members[] {
  const { content } = membersIn(members.message);
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content.filter(isObject) : [];
}

/** Content is a string or blocks. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return Array.isArray(content) ? content.flatMap((block) => textIn(block?.text) ?? []).join("\n") : "";
}
