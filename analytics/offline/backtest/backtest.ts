import { usdFor } from "../../../hook/jev/decision-model.ts";
import { LISTED_DAMAGE } from "../../load/damage.ts";
import type { Report } from "../../report/report.ts";
import type { SessionFiles } from "../../transcripts/find-sessions.ts";
import { type JudgedGroup, judgedGroups, underCommonNames } from "./judged-groups.ts";
import type { Job, Task } from "./play-session.ts";
import { playSessions } from "./play-sessions.ts";
import { addTally, type Change, type Damaged, newTally, type Sighting, type StoppedCall, type Tally } from "./tally.ts";
import { type Latency, quantile } from "./usual-latency.ts";

/** What `backtest --json` prints. docs/backtest.md describes it. */
export interface Backtest extends Pick<Tally, "gate" | "requests" | "checks" | "agreement" | "models" | "errors"> {
  schema: 1;
  input: Tally["input"] & { files: number; sessions: number; damage: Damaged[] };
  hidden_failures: number;
  hidden_failure_calls: Sighting[];
  stopped_calls: StoppedCall[];
  allowed_by_auto_mode: StoppedCall[];
  cost_usd: number;
  latency: Latency;
  wait_seconds_per_session: { median: number; p90: number };
  judged_most: JudgedGroup[];
  changes?: Change[];
  /** Of the sessions that have answers. */
  report?: Report;
}

export interface Played {
  backtest: Backtest;
  /** Every project in the transcripts, counted or not. */
  projects: string[];
  calls: Tally["calls"];
  /** Where each session's id occurs. */
  filesOf: Map<string, SessionFiles[]>;
}

/** Plays the sessions through the hooks, with the answers that are stored. It sends nothing. */
export async function backtest(
  tasks: readonly Task[],
  job: Job,
  latency: Latency,
  onLog: (lines: string) => void = () => {},
): Promise<Played> {
  const tally = newTally();
  const filesOf: Played["filesOf"] = new Map();
  for await (const [{ session }, result] of playSessions(tasks, job)) {
    for (const id in result.tally.sessions) filesOf.set(id, [...(filesOf.get(id) ?? []), session]);
    addTally(tally, result.tally);
    if (result.log) onLog(result.log);
  }
  const { gate, requests, checks, agreement, models, errors } = tally;
  const sessions = Object.values(tally.sessions);
  const waits = sessions.filter(({ steps }) => steps > 0).map((session) => (session.waits * latency.ms) / 1000);
  const files = tasks.reduce((sum, { session }) => sum + session.files.length, 0);
  const figures: Backtest = {
    schema: 1,
    input: { files, sessions: sessions.length, ...tally.input, damage: tally.damage.slice(0, LISTED_DAMAGE) },
    gate,
    requests,
    checks,
    hidden_failures: tally.hidden.length,
    hidden_failure_calls: latestFirst(tally.hidden),
    stopped_calls: latestFirst(tally.stopped),
    cost_usd: usdFor(Object.values(requests).reduce((sum, { tokens }) => sum + tokens, 0)),
    latency,
    wait_seconds_per_session: { median: quantile(waits, 0.5), p90: quantile(waits, 0.9) },
    judged_most: judgedGroups(tally, job.settings),
    agreement,
    allowed_by_auto_mode: latestFirst(tally.overruled),
    models,
    errors,
    changes: job.baseline && latestFirst(tally.changes),
  };
  return { backtest: figures, projects: Object.keys(tally.projects).sort(), calls: tally.calls, filesOf };
}

function latestFirst<Item extends Sighting>(items: Item[]): Item[] {
  return items.sort((left, right) => Number(left.ts < right.ts) - Number(left.ts > right.ts));
}

/** Without commands, paths, closing words, and the names of the user's own programs and tasks. */
export function withoutText(figures: Backtest): Backtest {
  const bare = <Item extends Sighting>(items: Item[]): Item[] => items.map((item) => ({ ...item, subject: undefined }));
  return {
    ...figures,
    judged_most: underCommonNames(figures.judged_most),
    hidden_failure_calls: bare(figures.hidden_failure_calls),
    stopped_calls: bare(figures.stopped_calls),
    allowed_by_auto_mode: bare(figures.allowed_by_auto_mode),
    changes: figures.changes && bare(figures.changes),
  };
}
