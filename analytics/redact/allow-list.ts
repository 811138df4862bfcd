import type { SharedFields } from "../export/write-log-lines.ts";
import type { PROFILE_TEXTS } from "../table/fields.ts";
import type { Profile } from "../table/profile.ts";
import { KNOWN_NAMES, KNOWN_TOOLS, MODEL_SHAPE, WORDING_SHAPE } from "./known-names.ts";
import type { Pseudonyms } from "./pseudonyms.ts";

type Rule = (value: string, pseudonyms: Pseudonyms) => string;

/** An unknown name becomes a pseudonym. Dropping it would change the figures that count by name. */
const keptIf =
  (isKnown: (value: string) => boolean): Rule =>
  (value, pseudonyms) =>
    isKnown(value) ? value : pseudonyms.of("name", value);

const known = keptIf((value) => KNOWN_NAMES.has(value));
const knownTool = keptIf((value) => KNOWN_TOOLS.has(value));

/** The report reads the reason for a silence from the decision's name. */
const decision: Rule = (value, pseudonyms) =>
  /^silent-./.test(value) && !KNOWN_NAMES.has(value)
    ? `silent-${known(value.slice("silent-".length), pseudonyms)}`
    : known(value, pseudonyms);

/** A field that is added to profiles does not compile until it has a rule here. */
const RULES: Record<Exclude<(typeof PROFILE_TEXTS)[number], "origin">, Rule> = {
  imported_from: known,
  project: (value, pseudonyms) => pseudonyms.of("project", value),
  event: known,
  check: known,
  decision,
  tool_name: (value, pseudonyms) =>
    /^mcp(__|-)/.test(value) ? pseudonyms.of("mcp", value) : knownTool(value, pseudonyms),
  subagent: (value, pseudonyms) => pseudonyms.of("agent", value),
  suppressed: known,
  source: known,
  rule: known,
  channel: known,
  marker_check: known,
  model: keptIf((value) => MODEL_SHAPE.test(value)),
  questions: keptIf((value) => WORDING_SHAPE.test(value)),
  error_kind: known,
};

/** What a stranger may see of a profile, apart from its source. The readers have checked every type and every key. */
export function allowedFields(profile: Profile, pseudonyms: Pseudonyms): SharedFields {
  const apply = (rule: Rule, value: string | undefined) => value && rule(value, pseudonyms);
  const { memo, replayed, observed, firm, policy, thresholds } = profile;
  const texts = Object.entries(RULES).map(([name, rule]) => [name, apply(rule, profile[name as keyof typeof RULES])]);
  const inputs = Object.entries(policy ?? {}).map(([name, value]) => [
    name,
    typeof value === "string" ? apply(known, value) : value,
  ]);
  return {
    ...Object.fromEntries(texts),
    firm: firm?.map((reason) => apply(known, reason)),
    policy: policy && Object.fromEntries(inputs),
    ...{ thresholds, memo, replayed, observed },
  };
}
