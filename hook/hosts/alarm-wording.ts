import { OUT_OF_TIME } from "../checks/deadline.ts";
import type { HookEvent } from "../claude-code/hook-event.ts";
import { isUnguardedCall } from "../dispatch.ts";
import { JevError, needsUser } from "../jev/decision-model.ts";
import { isPolicyProblem } from "../options/last-good-policy.ts";
import type { Options } from "../options/load-options.ts";
import { describeOptions } from "../options/options-in-force.ts";
import { printable } from "../printable.ts";
import { clip } from "../redact/clip.ts";
import { hashOf } from "../redact/known-values.ts";
import { maskSecrets } from "../redact/mask.ts";
import type { Alarm } from "../session/alarms.ts";

const CAUSE_LENGTH = 300;
const MOST_PROBLEMS = 3;

/** How the topics start that an answer from Jev settles. */
export const JEV_TOPICS = "jev-";
export const CRASH_TOPICS = "crash-";

export const SERVER_ALARM: Alarm = {
  topic: "server",
  text:
    "The plugin's server is not answering, so tool calls run unchecked, even by the hard rules. " +
    "Type /mcp, and enable or reconnect plugin:jev:jev. If another plugin is named jev, such as jevwire, disable one of them. " +
    "Under --strict-mcp-config, or managed settings that exclude the server, use `jev install` in place of the plugin.",
  isUrgent: true,
};

const causeOf = (error: unknown): string =>
  printable(clip(maskSecrets(error instanceof Error ? error.message : String(error)), CAUSE_LENGTH));

/** An alarm that is known by its text, and by the occasion if the same text can be news twice. */
export function warning(text: string, occasion: unknown = ""): Alarm {
  return { topic: `warning-${hashOf(text + occasion, 31) >>> 0}`, text };
}

/** Nothing settles it, so a shaky connection troubles the user once in a session. */
export const PAST_OUTAGE = warning(
  "Jev failed to answer at least once, and is answering again. `/jev:why errors` shows what went unchecked.",
);

export function settingAlarms(options: Options): Alarm[] {
  return describeOptions(options)
    .problems.slice(-MOST_PROBLEMS)
    .map((problem) => {
      const savedAt = isPolicyProblem(problem) ? options.policy?.savedAt : undefined;
      return warning(`A setting was ignored: ${printable(problem)}.`, savedAt);
    });
}

export function diskAlarm(directory: string, error: unknown): Alarm {
  const text = `Decisions cannot be logged in ${directory} (${causeOf(error)}). Fix that, or set JEV_DATA_DIR.`;
  return { topic: "disk", text };
}

/** For an event that reached no check. */
export function eventAlarm(error: unknown): Alarm {
  if (!(error instanceof JevError)) return crashAlarm("hook", error);
  return { ...warning(`${error.message} If it was a tool call, look over what it did.`), isUrgent: true };
}

export function checkAlarm(check: string, error: unknown, event: HookEvent): Alarm | undefined {
  if (!(error instanceof JevError)) return crashAlarm(`${check} check`, error);
  // The player tells of each miss itself.
  if (error.kind === "cassette-miss") return undefined;
  const cause = causeOf(error);
  if (error.kind === "firewall" && !isUnguardedCall(check, error)) {
    return warning(`The ${check} check was left out at least once. ${cause}`);
  }
  if (error.kind === "firewall") {
    const text = `A ${printable(`${event.tool_name}`)} call went unchecked by the ${check}. ${cause} A leak or an attack can look like that, so look the call over.`;
    return { ...warning(text, event.tool_use_id), isUrgent: true };
  }
  // Jev is not to blame, so its next answer must not settle this.
  if (error.message === OUT_OF_TIME) {
    return warning(
      `The ${check} check ran out of time at least once, as it can on a busy computer. \`/jev:why errors\` shows what it missed.`,
    );
  }
  if (needsUser(error)) {
    const text = `Only the hard rules are at work until this is fixed: ${cause}`;
    return { topic: JEV_TOPICS + error.kind, text, isUrgent: true };
  }
  return {
    topic: `${JEV_TOPICS}outage`,
    text: `Jev is not answering, so only the hard rules are at work. ${cause} The hooks keep trying, and \`jev doctor\` tests the connection.`,
    isUrgent: error.kind === "breaker-open",
  };
}

function crashAlarm(part: string, error: unknown): Alarm {
  const remedy =
    error instanceof Error && "syscall" in error
      ? "Make that file usable again."
      : "Restart Claude Code. If it happens again, update the plugin or report the fault.";
  return {
    topic: CRASH_TOPICS + part.replace(" ", "-"),
    text: `The ${part} crashed, and let through what it was to check (${causeOf(error)}). ${remedy}`,
    isUrgent: true,
  };
}
