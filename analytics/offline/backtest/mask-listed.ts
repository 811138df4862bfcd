import { parseEvent } from "../../../hook/claude-code/parse-event.ts";
import { groupBy } from "../../../hook/group-by.ts";
import type { SessionFiles } from "../../transcripts/find-sessions.ts";
import { machineAt, readSession } from "../../transcripts/read-session.ts";
import { SessionSecrets } from "../session-secrets.ts";
import type { Played } from "./backtest.ts";
import { MOST_LISTED, MOST_ROWS } from "./describe-calls.ts";
import type { Sighting } from "./tally.ts";

/**
 * A run for figures alone does not learn which values a session has shown to be secrets, since that is slow. So the
 * few sessions whose calls a terminal lists are read again for it, and those calls are masked in place.
 */
export function maskListed({ backtest, filesOf }: Played): void {
  const { hidden_failure_calls, stopped_calls, allowed_by_auto_mode, changes = [] } = backtest;
  const listed = [
    ...hidden_failure_calls.slice(0, MOST_ROWS),
    ...[stopped_calls, allowed_by_auto_mode, changes].flatMap((calls: Sighting[]) => calls.slice(0, MOST_LISTED)),
  ];
  for (const [id, calls] of groupBy(listed, ({ session_id }) => session_id)) {
    for (const files of filesOf.get(id) ?? []) maskIn(files, calls);
  }
}

function maskIn(files: SessionFiles, calls: readonly Sighting[]): void {
  const secrets = new SessionSecrets(files.id, undefined);
  const lastAt = Math.max(...calls.map(({ ts }) => Date.parse(ts)));
  for (const past of readSession(files)) {
    const event = past.at <= lastAt && parseEvent(past.payload);
    if (!event) continue;
    try {
      secrets.hear(event, machineAt(past));
    } catch (error) {
      // The run has already reported an event that nests too deeply.
      if (!(error instanceof RangeError)) throw error;
    }
    for (const call of calls) if (Date.parse(call.ts) === past.at) call.subject = secrets.mask(call.subject);
  }
}
