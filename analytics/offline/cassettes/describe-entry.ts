import type { Decided, EventEntry } from "../../../hook/cassette/entry.ts";
import { POLICIES } from "../../../hook/checks/definitions.ts";
import type { Reply } from "../../../hook/claude-code/reply.ts";
import { clip } from "../../../hook/redact/clip.ts";
import { maskJson, maskSecrets } from "../../../hook/redact/mask.ts";
import { shownPath } from "../../output/shown-path.ts";

const SUBJECT_LENGTH = 120;

type Outcome = Pick<EventEntry, "decisions" | "reply">;

/** What an event is about, in a line. It is masked again, because a cassette can be edited by hand. */
export function subjectOf({ event }: EventEntry): string {
  const { command, file_path, notebook_path } = event.tool_input ?? {};
  const paths = [file_path, notebook_path].filter((path) => typeof path === "string").map(shownPath);
  const text = [command, ...paths, event.prompt, event.last_assistant_message].find(
    (value) => typeof value === "string",
  );
  const about = text === undefined ? (JSON.stringify(maskJson(event.tool_input)) ?? "") : maskSecrets(text);
  const name = event.hook_event_name === "PreToolUse" ? [] : [event.hook_event_name];
  const where = [...name, event.tool_name ?? ""].join(" ").trim();
  return clip(about ? `${where}: ${about.replace(/\s+/g, " ")}` : where, SUBJECT_LENGTH);
}

/** How two runs of an event differ in what they decided or sent. Scores, thresholds and choice of words are no part of it. */
export function changeBetween(before: Outcome, after: Outcome): { from: string; to: string } | undefined {
  const [was, is] = [before.decisions.map(labelOf), after.decisions.map(labelOf)];
  if (was.join() !== is.join()) {
    const only = (own: string[], other: string[]) => own.filter((label) => !other.includes(label));
    const [gone, come] = [only(was, is), only(is, was)];
    const [from, to] = gone.length + come.length > 0 ? [gone, come] : [was, is];
    return { from: from.join(", ") || "nothing", to: to.join(", ") || "nothing" };
  }
  const [from, to] = [kindOf(before.reply), kindOf(after.reply)];
  return from === to ? undefined : { from, to };
}

/** The recorded reply was masked once more as it was saved. */
export function repliesDiffer(recorded: Reply, now: Reply): boolean {
  const text = JSON.stringify(recorded);
  return text !== JSON.stringify(now) && text !== JSON.stringify(maskJson(now));
}

/** Whether a change reaches Claude or the user, or is to an outcome that only the report shows, such as `would-block`. */
export function isSeen(before: Outcome, after: Outcome): boolean {
  const outcomes = ({ decisions }: Outcome): string => decisions.filter(isOutcome).map(labelOf).join();
  return repliesDiffer(before.reply, after.reply) || outcomes(before) !== outcomes(after);
}

function isOutcome({ check, decision }: Decided): boolean {
  return POLICIES.some((policy) => policy.check === check && Object.values(policy.outcomes).flat().includes(decision));
}

function labelOf({ check, decision, rule, error_kind, marker_check, channel }: Decided): string {
  const asks = channel === "ask" && decision !== "ask" && "asks";
  const details = [decision === "trip" && rule, error_kind, marker_check, asks].filter(Boolean).join(", ");
  return `${check === "gate" || check === decision ? "" : `${check} `}${decision}${details && ` (${details})`}`;
}

function kindOf({ permission, block, output, context, message }: Reply): string {
  const parts = [
    permission && String(permission.decision),
    block && "a block",
    output !== undefined && "other output",
    context && "text for Claude",
    message && "text for the user",
  ];
  return `sends ${parts.filter(Boolean).join(" and ") || "nothing"}`;
}
