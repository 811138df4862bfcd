import { editedPath } from "../../claude-code/edit-input.ts";
import type { CheckRun } from "../check-context.ts";
import { FILTERED, fileId, guardsFiles } from "./filtered-outputs.ts";
import { deniedText } from "./wording.ts";

/** Claude Code takes a filtered file for read, and would let Claude overwrite lines that it never saw. */
export const guardEdit: CheckRun = async (context) => {
  const path = editedPath(context.event.tool_input);
  // A subagent reads for itself, and its reads are never filtered.
  if (context.event.agent_id || path === undefined) return undefined;
  const guarding = (await context.read()).get(FILTERED).filter(guardsFiles);
  const file = guarding.length > 0 ? fileId(path, context.machine) : "";
  const output = guarding.find(({ files }) => files.includes(file));
  if (!output) return undefined;

  const reason = deniedText(output);
  await context.log({ decision: "edit-denied", subject: path, channel: "deny", emitted: reason });
  return { permission: { decision: "deny", reason } };
};
