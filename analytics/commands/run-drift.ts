import type { Cassette } from "../../hook/cassette/read-cassette.ts";
import { InputError, UsageError } from "../errors.ts";
import { openCassette } from "../offline/cassettes/open-cassette.ts";
import { CASSETTE, saveCassette } from "../offline/cassettes/save-cassette.ts";
import { slimCassette } from "../offline/cassettes/slim-cassette.ts";
import { askAgain, baselineOf } from "../offline/drift/ask-again.ts";
import { asker } from "../offline/drift/asker.ts";
import { compareRecordings, type Drift } from "../offline/drift/compare-recordings.ts";
import { answeredIn } from "../offline/drift/pair-recordings.ts";
import { checkOutput } from "../output/check-output.ts";
import { describeDrift } from "../render/messages/describe-drift.ts";
import { formatNoun } from "../report/format.ts";
import type { DriftOptions } from "./drift.ts";
import { printDocument, printJson, warn } from "./output.ts";
import { policyChanges } from "./policy-options.ts";
import { warnOfTornLine } from "./replay-cassettes.ts";

const ASKING_FLAGS = ["model", "refresh", "output", "set", "policy"] as const;

export async function runDrift(oldPath: string, newPath: string | undefined, options: DriftOptions): Promise<void> {
  const misplaced = newPath !== undefined && ASKING_FLAGS.find((flag) => options[flag] !== undefined);
  if (misplaced) throw new UsageError(`--${misplaced} is for asking Jev again. Leave it out, or give one cassette.`);
  const old = open(oldPath);
  const drift = newPath === undefined ? await askLive(old, options) : compareRecordings(old, open(newPath).entries);
  if (drift.compared === 0 && !options.output) {
    const other = newPath ?? "Jev's new answers";
    throw new InputError(`${oldPath} has no answered request in common with ${other}, so nothing can be compared.`);
  }
  if (options.json) printJson(drift);
  else if (drift.compared > 0) printDocument(describeDrift(drift));
  if (options.output) warn(`the new recording is in ${options.output}.`);
  if (!options.check) return;
  if (drift.compared === 0) throw new InputError("--check found no request to compare, so it proves nothing.");
  if (drift.drifted.length > 0) process.exitCode = 1;
}

function open(path: string): Cassette {
  const cassette = openCassette(path, "entry");
  warnOfTornLine(path, cassette.tornLine);
  return cassette;
}

/** All that can be refused is refused before the first request is paid for. */
async function askLive(old: Cassette, { model, refresh = false, output, ...policy }: DriftOptions): Promise<Drift> {
  const changes = { ...policyChanges(policy), ...(model && { model }) };
  const ask = asker(process.env);
  if (output) checkOutput(output, CASSETTE);
  const baseline = await baselineOf(old.entries, changes);
  if (baseline.stale.size > 0 && !refresh) {
    const stale = `in ${formatNoun(baseline.stale.size, "event")}, today's hooks ask something other than was recorded`;
    if (output) throw new InputError(`The saved recording would not replay: ${stale}. Add --refresh.`);
    warn(`${stale}, so no flip can show there. --refresh asks today's requests.`);
  }

  const fresh = await askAgain(baseline, changes, refresh, ask);
  const [failure] = fresh.flatMap(({ exchanges }) => exchanges.flatMap(({ error }) => error ?? []));
  if (failure && fresh.flatMap(answeredIn).length === 0) throw new InputError(`Jev gave no answer. ${failure.message}`);
  if (output) await saveCassette(output, await slimCassette(fresh));
  return compareRecordings({ entries: baseline.entries, lines: old.lines }, fresh);
}
