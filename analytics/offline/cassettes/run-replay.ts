import type { PolicyChanges } from "../../../hook/options/policy-file.ts";
import { saveOutput } from "../../output/output-file.ts";
import { JUNIT } from "../../output/output-kinds.ts";
import { printDocument, printJson, warn } from "../../output/present.ts";
import { shownPath, withShownPaths } from "../../output/shown-path.ts";
import { describeCassetteReplay, replayAsJunit } from "./describe-replay.ts";
import { warnOfTornLine } from "./open-cassette.ts";
import { replayCassettes } from "./replay-cassettes.ts";

export interface CassetteReplayOptions {
  check?: boolean;
  json?: boolean;
  junit?: string;
  policy?: string;
  update?: boolean;
}

/** `jev-report replay`, once its arguments have turned out to be cassettes. */
export async function runCassetteReplay(
  paths: string[],
  changes: PolicyChanges,
  options: CassetteReplayOptions,
  listed: number,
): Promise<void> {
  const { junit, update = false, check, policy } = options;
  const replay = await replayCassettes(paths, changes, update);
  if (junit) await saveOutput(junit, JUNIT, replayAsJunit(withShownPaths(replay), policy && shownPath(policy)));
  if (options.json) printJson(replay);
  else if (replay.cassettes.length > 0) printDocument(describeCassetteReplay(replay, listed, policy));

  for (const { path, torn_line } of replay.cassettes) warnOfTornLine(path, torn_line);
  const failures = [
    ...replay.unreadable.map(({ reason }) => reason),
    replay.missed > 0 &&
      `Cassette miss in ${replay.missed} of ${replay.events} events. Record again, or use drift --refresh.`,
    replay.updated === false &&
      "Nothing was updated: every event needs a recorded answer. drift --refresh asks for them.",
    check &&
      replay.cassettes.some(({ torn_line }) => torn_line) &&
      "--check: a cassette is cut short, so its end was not checked. Restore it, or accept that with --update.",
    check && replay.changed > 0 && `--check: the decision changed in ${replay.changed} of ${replay.events} events.`,
  ].filter((failure) => typeof failure === "string");
  for (const failure of failures) warn(failure);
  if (failures.length > 0) process.exitCode = 1;
}
