import { maskSecrets } from "../../redact/mask.ts";
import { isWithin } from "../../rules/locate.ts";
import { prefilter } from "../../rules/prefilter.ts";
import { mayHoldSecrets } from "../../rules/sensitive-paths.ts";
import { readCommand } from "../../rules/shell/read-command.ts";
import { operandsOf } from "../../rules/shell/usage.ts";
import type { CheckContext } from "../check-context.ts";
import { mentionsFailure } from "../result/failure-words.ts";
import type { FinishedCall } from "../result/finished-call.ts";
import { fileId } from "./filtered-outputs.ts";
import { type OutputShape, outputShape } from "./output-shape.ts";

const SMALLEST_BYTES = 4000;
const LARGEST_BYTES = 120_000;
const LONGEST_COMMAND = 2000;

const INSTRUCTIONS =
  /(?<![\w.-])(?:(?:claude|agents?|gemini|skill|memory|copilot-instructions)(?:\.\w+)?\.md|\.(?:cursor|windsurf|cline)rules)\b|\.(?:claude|cursor)[/\\]|\.instructions\.md\b/i;
const SHELL_SYNTAX = /[\n;&|<>`$()]/;
const PRINTS_FILES = /^(?:cat|head|tail|sed|nl)$/;
/** The file at the start of a search's line, or of a diff. */
const NAMED_FILE = /(?<=^(?:\+\+\+|---) [ab]\/).+|^[^\s:]+(?=:)/gm;

export interface Filterable extends OutputShape {
  /** The files that Claude Code will now take for read. */
  files: string[];
}

/** A result that may be filtered, by rules alone. In any doubt there is none, and nothing is sent. */
export function filterableOf(context: CheckContext, call: FinishedCall): Filterable | undefined {
  const { event, machine } = context;
  const paths = event.agent_id || call.exitStatus !== 0 ? undefined : pathsShown(context, call);
  if (!paths) return undefined;
  const files = paths.map((path) => fileId(path, machine));
  const project = fileId(machine.projectRoot, machine);
  const searched = event.tool_input?.path;
  const places = typeof searched === "string" && !call.tool.startsWith("mcp__") ? [fileId(searched, machine)] : files;
  const named = [call.summary, ...paths, ...places];

  const isOffLimits = (path: string): boolean => {
    // A project may itself lie under .claude/, as a worktree does.
    const inProject = path.replaceAll(machine.projectRoot, "").replace(project, "");
    return INSTRUCTIONS.test(inProject) || mayHoldSecrets(inProject);
  };
  if (named.some(isOffLimits) || !places.every((place) => isWithin(place, project))) return undefined;

  // Read this way, a result that is ruled out stays out of a cassette.
  const fits = context.beforeMasking("fits", (unmasked) => {
    const { text = "", layout } = outputShape(unmasked) ?? {};
    const bytes = Buffer.byteLength(text);
    if (bytes < SMALLEST_BYTES || bytes > LARGEST_BYTES || (call.command && mentionsFailure(text))) return false;
    return canBeSaved(text) && !(layout === "text" && text.match(NAMED_FILE)?.some(isOffLimits));
  });
  const shape = fits ? outputShape(event) : undefined;
  return shape && { ...shape, files };
}

/** The original is saved unmasked, so it must hold no secret. A mark may stand where the Jev key was taken out. */
function canBeSaved(text: string): boolean {
  return text.isWellFormed() && !text.includes("[REDACTED:") && maskSecrets(text) === text;
}

/** The files that a call printed, or `undefined` when it is not a call to filter. */
function pathsShown(
  { event, machine, settings }: CheckContext,
  { tool, mayWrite }: FinishedCall,
): string[] | undefined {
  const { file_path, offset, limit, command } = event.tool_input ?? {};
  if (tool.startsWith("mcp__")) return settings.filter_tools.includes(tool) ? [] : undefined;
  // Claude has chosen the lines of a ranged Read itself.
  if (tool === "Read")
    return typeof file_path === "string" && (offset ?? limit) === undefined ? [file_path] : undefined;
  if (tool !== "Bash") return [];

  if (typeof command !== "string" || command.length > LONGEST_COMMAND || SHELL_SYNTAX.test(command)) return undefined;
  if (mayWrite || prefilter(tool, { command }, machine, false).verdict !== "skip") return undefined;
  const [step] = readCommand(command, "bash").steps;
  if (!step || !PRINTS_FILES.test(step.program)) return [];
  const operands = operandsOf(step.args).filter((word) => !/^[\d,+p]+$/.test(word));
  // The guard has to know each file by name.
  return operands.some((word) => /[*?[{~]/.test(word)) ? undefined : operands;
}
