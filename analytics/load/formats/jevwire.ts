import { decideStop } from "../../../hook/checks/stop/policy.ts";
import { DEFAULT_THRESHOLDS } from "../../../hook/checks/thresholds.ts";
import type { ErrorKind } from "../../../hook/jev/decision-model.ts";
import { isObject } from "../../../hook/json.ts";
import { SIGNALS } from "../../../hook/vocabulary.ts";
import type { Line, PeerFormat } from "./log-format.ts";

const CHECK_BY_EVENT = new Map<unknown, string>([
  ["PreToolUse", "gate"],
  ["PostToolUseFailure", "gate"],
  ["approval", "gate"],
  ["PostToolUse", "screen"],
  ["Stop", "stop"],
  ["SubagentStop", "stop"],
  ["UserPromptSubmit", "prompt"],
  ["verification", "verification"],
]);

const ERROR_KIND_BY_CLASS = new Map<unknown, ErrorKind>([
  ["JevTimeoutError", "timeout"],
  ["JevAuthError", "auth"],
  ["JevValidationError", "rejected"],
  ["JevRateLimitError", "rate-limit"],
  ["JevOverloadedError", "overloaded"],
  ["JevConnectionError", "network"],
  ["JevProtocolError", "bad-reply"],
]);

/** jevwire logs no rule id. Its trip text quotes the id, and its `prefilter` holds this phrase. */
const RULE_PHRASES = [
  ["rm-rf-wide", "recursive delete"],
  ["git-force-push-main", "force push"],
  ["git-reset-hard", "git reset --hard"],
  ["sql-drop", "SQL"],
  ["mkfs", "filesystem"],
  ["dd-to-device", "dd writing"],
  ["chmod-777", "world-writable"],
  ["fork-bomb", "fork bomb"],
  ["nesting-too-deep", "nested"],
  ["jev-self-disable", "plugin"],
] as const;

export const jevwire: PeerFormat = {
  name: "jevwire",
  vocabulary: `
    lint commit approval approved advise legacy contradicts nesting-too-deep jev-self-disable
    marker-pass marker-refused marker-unverified marker-unused affirm-refused affirm-unverified
    lint-trip lint-note lint-error lint-skip lint-silent-uncertain lint-silent-dup lint-silent-cap lint-silent-level
    commit-trip commit-note commit-silent commit-error unverified-claim claims-block claims-timeout claims-clean`,
  limits: [
    {
      section: "overview",
      text: "jevwire logs neither skipped calls nor those made without a key, so its silent share reads low.",
    },
  ],
  quirks: {
    // It rewrote all of its questions in 0.5, when it began to log thresholds.
    wording: "if(thresholds IS NULL, 'jevwire before 0.5', 'jevwire from 0.5')",
    // These hold how long the tool ran, or the user took.
    otherTiming: "model IS NULL AND decision IN ('reissue-ran', 'reissue-failed', 'approved', 'trip-approved')",
    nothingSuppressed: "suppressed = 'allow'",
    // Its screen describes the result.
    otherSubject: `"check" = 'screen'`,
  },
  // `claims-block` comes from reading the project's files. Of a prompt's kind it keeps only the confidence.
  decidedOtherwise: ({ check, decision }) => decision === "claims-block" || check === "prompt",
  recognises: (line) => line.decision !== undefined || line.signals !== undefined,
  read(original) {
    const line: Line = { ...original, imported_from: "jevwire" };
    line.check ??= deriveCheck(line);
    if (line.session_id === "unknown") line.session_id = undefined;
    if (isObject(line.policy) && line.policy.uncertain === "confirm") line.policy = { ...line.policy, mode: "strict" };
    if (line.check === "stop" && line.decision === "block") line.policy = withLastCheck(line);
    // Before tripwires, a rule's hit was an ask or a denial with no scores.
    if ((line.decision === "ask" || line.decision === "deny") && !line.signals) line.source ??= "pattern";
    if (line.source === "pattern") line.rule ??= ruleOf(line);
    if (typeof line.error === "string")
      line.error_kind ??= ERROR_KIND_BY_CLASS.get(line.error.split(":")[0]) ?? "crash";
    if (typeof line.subject === "string" && /^(Bash|PowerShell) \{/.test(line.subject)) {
      line.subject = commandOf(line.subject);
    }
    return line;
  },
};

export function deriveCheck({ kind, event, decision, signals }: Line): string | undefined {
  if (kind === "lint" || kind === "commit") return kind;
  if (decision === "reissue-ran" || decision === "reissue-failed" || decision === "trip-approved") return "gate";
  if (event !== undefined && event !== null) return CHECK_BY_EVENT.get(event);
  return isObject(signals) && SIGNALS.gate.some((name) => name in signals) ? "gate" : undefined;
}

/** jevwire does not log the last check. A block that no score explains alone shows that the check had failed. */
function withLastCheck({ signals, thresholds, policy = {} }: Line): unknown {
  if (!isObject(signals) || !isObject(policy)) return policy;
  const ranUnder = { ...DEFAULT_THRESHOLDS, ...(thresholds as object) };
  return decideStop(signals, ranUnder, {}).decision === "block" ? policy : { last_check: "failed", ...policy };
}

function ruleOf({ emitted, prefilter }: Line): string | undefined {
  const quoted = typeof emitted === "string" ? /"([^"]*)"/.exec(emitted)?.[1] : undefined;
  const found =
    RULE_PHRASES.find(([rule]) => rule === quoted) ??
    RULE_PHRASES.find(([, phrase]) => typeof prefilter === "string" && prefilter.includes(phrase));
  return found?.[0];
}

/** A shell call's subject is its input as JSON, cut off anywhere. Ours is the command alone, with no description. */
function commandOf(subject: string): string | undefined {
  const escaped = /[{,]"command":"((?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*)/u.exec(subject)?.[1];
  return escaped?.includes("\\") ? JSON.parse(`"${escaped}"`) : escaped;
}
