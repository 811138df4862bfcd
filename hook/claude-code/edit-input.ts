import { isObject } from "../json.ts";

/** The file that a call of an editing tool changes. */
export function editedPath(input: Record<string, unknown> = {}): string | undefined {
  const path = input.file_path ?? input.notebook_path;
  return typeof path === "string" ? path : undefined;
}

/** The text before and after each change. A whole new file has nothing before. */
export function editsOf(input: Record<string, unknown> = {}): { before: string; after: string }[] {
  const text = (value: unknown): string => (typeof value === "string" ? value : "");
  const edits = Array.isArray(input.edits) ? input.edits.filter(isObject) : [input];
  return edits.map((edit) => ({
    before: text(edit.old_string),
    after: text(edit.new_string ?? edit.content ?? edit.new_source),
  }));
}
