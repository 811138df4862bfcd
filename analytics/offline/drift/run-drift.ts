import type { Cassette } from "../../../hook/cassette/read-cassette.ts";
import type { PolicyChanges } from "../../../hook/options/policy-file.ts";
import { InputError } from "../../errors.ts";
import { checkOutput } from "../../output/check-output.ts";
import { printDocument, printJson, warn } from "../../output/present.ts";
import { formatNoun } from "../../report/format.ts";
import { openCassette, warnOfTornLine } from "../cassettes/open-cassette.ts";
import { recordingOf, saveCassette, slimCassette } from "../cassettes/save-cassette.ts";
import { askAgain, baselineOf } from "./ask-again.ts";
import { asker } from "./asker.ts";
import { compareRecordings, type Drift } from "./compare-recordings.ts";
import { describeDrift } from "./describe-drift.ts";
import { answeredIn } from "./pair-recordings.ts";

export interface DriftOptions {
  changes: PolicyChanges;
  refresh?: boolean;
  output?: string;
  check?: boolean;
  json?: boolean;
}

export async function runDrift(oldPath: string, newPath: string | undefined, options: DriftOptions): Promise<void> {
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
  if (drift.drifted.length > 0 || drift.flips_beyond_noise > 0) process.exitCode = 1;
}

function open(path: string): Cassette {
  const cassette = openCassette(path, "entry");
  warnOfTornLine(path, cassette.tornLine);
  return cassette;
}

/** All that can be refused is refused before the first request is paid for. */
async function askLive(old: Cassette, { changes, refresh = false, output }: DriftOptions): Promise<Drift> {
  const ask = asker(process.env);
  if (output) checkOutput(output, recordingOf(old.entries));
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
