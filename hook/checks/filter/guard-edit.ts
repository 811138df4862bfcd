import type { CheckRun } from "../check-context.ts";
import { FILTERED, fileId, guardsFiles } from "./filtered-outputs.ts";
import { deniedText } from "./wording.ts";

/** Claude Code takes a filtered file for read, and would let Claude overwrite lines that it never saw. */
export const guardEdit: CheckRun = async (context) => {
  const { tool_input, agent_id } = context.event;
  const path = tool_input?.file_path ?? tool_input?.notebook_path;
  // A subagent reads for itself, and its reads are never filtered.
  if (agent_id || typeof path !== "string") return undefined;
  const guarding = (await context.read()).get(FILTERED).filter(guardsFiles);
  const file = guarding.length > 0 ? fileId(path, context.machine) : "";
  const output = guarding.find(({ files }) => files.includes(file));
  if (!output) return undefined;

  const reason = deniedText(output);
  await context.log({ decision: "edit-denied", subject: path, channel: "deny", emitted: reason });
  return { permission: { decision: "deny", reason } };
};
