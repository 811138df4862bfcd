import { hash } from "node:crypto";
import { homedir } from "node:os";
import { chosenSettings, fullSettings } from "../../../hook/cassette/chosen-settings.ts";
import { provenanceOf } from "../../../hook/cassette/provenance-of.ts";
import { type Check, definitionOf, POLICIES } from "../../../hook/checks/definitions.ts";
import { NEVER } from "../../../hook/checks/signal-thresholds.ts";
import { readProjectRules } from "../../../hook/options/project-rules.ts";
import type { Settings } from "../../../hook/options/settings.ts";
import { optionsInForce } from "../../../hook/options/settings-in-force.ts";
import { RELEASE } from "../../../hook/release.ts";
import { idOf, PROJECT_ID, type UserRules } from "../../../hook/rules/user/rule.ts";
import { InputError, UsageError } from "../../errors.ts";
import { fires } from "../../replay/outcome.ts";
import { loggedSettings } from "../../replay/policy-settings.ts";
import type { StoredRecord } from "../../table/read-records.ts";
import { CASE_SHAPES, CASE_VERSION, expectationsOf, PROJECT, type Situation, shapeOf } from "./case.ts";
import { findSituation } from "./find-situation.ts";
import { ALL_CONTENTS, type Contents, NO_CONTENTS, situationMasker, withContents } from "./mask-situation.ts";
import { parseCase } from "./parse-case.ts";
import { type PlayedCase, playCase, trialUnder } from "./play-case.ts";
import { isFiring } from "./verdict.ts";

/** How many lines of a here-document are tried, one at a time, as the cause. */
const MOST_TRIED_LINES = 500;

export interface MadeCase {
  id: string;
  /** As it goes into a file. */
  line: string;
  /** What the person should know before they pass it on. */
  remarks: string[];
}

export interface Wishes {
  expect?: string;
  keepContents?: boolean;
}

/** The case that gives the least away and still leads to the logged decision. */
export async function makeCase(record: StoredRecord, accounts: readonly string[], wishes: Wishes): Promise<MadeCase> {
  const check = checkOf(record);
  const expect = wishes.expect ?? (hasFired(record) ? "quiet" : "fire");
  if (!expectationsOf(check).includes(expect)) {
    throw new UsageError(`--expect takes one of ${expectationsOf(check).join(", ")} for a ${check} case.`);
  }
  const options = optionsInForce(process.env);
  const { situation: whole, place } = findSituation(record, process.env, options);
  const situation = ownFields(check, whole, record);
  const mask = situationMasker(place ?? { home: homedir(), projectRoot: homedir() }, accounts);
  const id = `${check}-${hash("sha256", record.id).slice(0, 8)}`;
  const project_rules = place && readProjectRules(place.projectRoot).rules;
  const evidence = {
    logged: record.decision,
    signals: record.signals,
    // The log does not say which server answered, so the one in force stands for it.
    answered: record.signals && { model: record.model, from: provenanceOf(options) },
    settings: settingsOf(record, mask(rulesBehind(record, situation, { ...options.settings, project_rules }))),
    release: record.release ?? RELEASE,
  };
  const attempt = async (contents: Contents): Promise<{ line: string; played: PlayedCase }> => {
    const { cwd, ...fields } = mask(withContents(situation, contents));
    const where = cwd === PROJECT ? undefined : cwd;
    const line = JSON.stringify({ case: CASE_VERSION, id, check, ...fields, cwd: where, expect, ...evidence });
    const parsed = parseCase(line);
    if ("reason" in parsed) throw new InputError(`No case can be made of this decision: ${parsed.reason}.`);
    return { line, played: await playCase(parsed, trialUnder({})) };
  };

  const caveats = place
    ? []
    : [
        "The transcript is gone or lacks this event, so the case has only what the log kept: no prompt, no output, and 300 characters of the call.",
      ];
  for (const { contents, remark } of choicesOfContents(situation, wishes)) {
    const { line, played } = await attempt(contents);
    if (isAsLogged(played, record)) {
      return {
        id,
        line,
        remarks: [...caveats, ...(remark ? [remark] : []), `eval decides it as logged: ${record.decision}.`],
      };
    }
  }
  const { line, played } = await attempt(wishes.keepContents ? ALL_CONTENTS : NO_CONTENTS);
  const cause = place
    ? "Masking has removed the cause, or it lay in what a case does not hold: a link, an added directory, or rules that have changed"
    : "Masking, or the log's cut, has removed the cause";
  const differs = `eval gives ${played.record?.decision ?? played.outcome} on this case, and the log has ${record.decision}.`;
  return { id, line, remarks: [...caveats, `${differs} ${cause}. Edit the case before you send it.`] };
}

function checkOf({ check = "", decision, imported_from }: StoredRecord): Check {
  if (imported_from)
    throw new InputError(`That record is from ${imported_from}, whose decisions these checks cannot repeat.`);
  if (CASE_SHAPES.has(check)) return check as Check;
  const what = definitionOf(check) ? `a "${decision}" of the ${check} check` : "of no known check";
  throw new InputError(`That record is ${what}, and cases are for ${[...CASE_SHAPES.keys()].join(", ")}.`);
}

function ownFields(check: Check, whole: Situation, { policy }: StoredRecord): Situation {
  const { fields, optional = [], tool } = shapeOf(check);
  if (fields.some((name) => whole[name] === undefined)) {
    throw new InputError(
      "The transcript is not on this machine, and the log has no text of this decision: a skip, a redacted log and privacy=digest keep none. Write the case by hand, as docs/cases.md shows.",
    );
  }
  const own: Situation = Object.fromEntries([...fields, ...optional].map((name) => [name, whole[name]]));
  if (own.tool === tool) own.tool = undefined;
  if (policy?.ignore_scope) own.requests = [];
  return own;
}

/** From the least to the most. */
function* choicesOfContents(
  situation: Situation,
  { keepContents }: Wishes,
): Generator<{ contents: Contents; remark?: string }> {
  const texts: string[] = [];
  withContents(situation, (content) => `${texts.push(content)}`);
  if (keepContents || texts.length === 0) return yield { contents: ALL_CONTENTS };
  const masked =
    "Here-documents and the text of files are masked, so Jev may score it otherwise when asked again. --keep-contents keeps them.";
  yield { contents: NO_CONTENTS, remark: masked };
  const lines = texts.flatMap((text) => text.split("\n")).filter((line) => line.trim());
  for (const line of [...new Set(lines)].slice(0, MOST_TRIED_LINES)) {
    const contents: Contents = (content) => (content.split("\n").includes(line) ? line : NO_CONTENTS(content));
    yield { contents, remark: "The cause is in a here-document or a file's text, so one line of that is kept." };
  }
  yield { contents: ALL_CONTENTS, remark: "The cause is in a here-document or a file's text, so all of that is kept." };
}

const hasFired = ({ check, decision }: StoredRecord): boolean =>
  POLICIES.some((policy) => policy.check === check && fires(policy.name, decision));

function isAsLogged({ record: again, outcome }: PlayedCase, logged: StoredRecord): boolean {
  if (again?.rule !== logged.rule?.replace(PROJECT_ID, "")) return false;
  // A case knows of no earlier note, so one that was held back as a repeat is now given.
  if (isFiring(outcome) && hasFired(logged) && logged.suppressed) return true;
  return again?.decision === logged.decision;
}

/** Of the user's rules and wrappers, only those that this decision may have met. A rule's reason decides nothing. */
function rulesBehind(record: StoredRecord, situation: Situation, own: UserRules): UserRules {
  const rule = [...(own.rules ?? []), ...(own.project_rules ?? [])].find((each) => idOf(each) === record.rule);
  const text = JSON.stringify([situation.input, situation.steps]);
  const wrappers = own.wrappers?.filter((wrapper) => text.includes(wrapper.split(" ")[0] as string));
  return {
    ...(rule && { rules: [{ ...rule, id: idOf(rule).replace(PROJECT_ID, ""), reason: undefined, root: undefined }] }),
    ...(wrappers?.length ? { wrappers } : {}),
  };
}

/** As a policy file has them, and only where they are not the defaults, so that the case follows a mended default. */
function settingsOf(record: StoredRecord, rules: UserRules): object | undefined {
  const { mode, bars, inputs } = loggedSettings(record);
  const own: Partial<Settings> = { gate: mode, finish_enforce: inputs.finish_enforce ?? false };
  const logged = Object.entries(bars).filter(([name]) => name in (record.thresholds ?? {}));
  const { bars: moved = {}, ...chosen } = chosenSettings(fullSettings({ ...own, bars: Object.fromEntries(logged) }));
  const thresholds = Object.entries(moved).map(([name, value]) => [name, value === NEVER ? "never" : value]);
  const settings = { ...chosen, ...Object.fromEntries(thresholds), ...rules };
  return Object.values(settings).some((value) => value !== undefined) ? settings : undefined;
}
