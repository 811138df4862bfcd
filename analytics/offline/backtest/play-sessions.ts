import { hash } from "node:crypto";
import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Progress } from "../../output/progress.ts";
import { StoredAnswers } from "../answers/stored-answers.ts";
import { type Job, playSession, type SessionResult, type Task } from "./play-session.ts";

/** Below this, threads take longer than they save, since each loads and compiles the checks for itself. */
const THREADED_BYTES = 24 * 2 ** 20;
const MOST_THREADS = 6;

interface Players {
  play(task: Task): Promise<SessionResult>;
  stop?(): void;
}

/**
 * Plays sessions side by side, and gives each one's result in their order. Nobody knows beforehand which lines a
 * session has copied from an earlier one, and few have any, so such a session is played again without them. The task
 * that comes with a result names those lines.
 */
export async function* playSessions(tasks: readonly Task[], job: Job): AsyncGenerator<[Task, SessionResult]> {
  const progress = new Progress();
  let total = tasks.reduce((sum, { session }) => sum + session.bytes, 0);
  let done = 0;
  const onBytes = (count: number): void => {
    done += count;
    progress.update(done, total, "transcripts");
  };
  const width = total < THREADED_BYTES ? 0 : Math.min(availableParallelism(), MOST_THREADS, tasks.length);
  const players = width > 0 ? new (await import("./threads.ts")).Threads(width, job, onBytes) : here(job, onBytes);
  const ahead: Promise<SessionResult>[] = [];
  const known = new Set<string>();
  let started = 0;
  try {
    for (let task of tasks) {
      // Enough is under way that one long session does not leave the other threads idle.
      while (ahead.length <= width * 32 && started < tasks.length)
        ahead.push(quietly(players.play(tasks[started++] as Task)));
      let result = await (ahead.shift() as Promise<SessionResult>);
      const copied = result.identities.filter((identity) => known.has(identity));
      for (const identity of result.identities) known.add(identity);
      if (copied.length > 0) {
        task = { session: task.session, copied: [...(task.copied ?? []), ...copied] };
        total += task.session.bytes;
        result = await players.play(task);
      }
      yield [task, result];
    }
  } finally {
    players.stop?.();
    progress.clear();
  }
}

/** Its failure is met when its turn comes. */
function quietly<Result>(work: Promise<Result>): Promise<Result> {
  work.catch(() => {});
  return work;
}

function here(job: Job, onBytes: (count: number) => void): Players {
  const answers = new StoredAnswers(job.answers);
  return {
    async play(task) {
      // Ctrl-C is heard only between turns.
      await nextTurn();
      return playSession(task, job, answers, onBytes);
    },
  };
}

/** The same `count` sessions each time, among those that have a prompt or a call to count. More only add to them. */
export async function sampleOf(tasks: readonly Task[], job: Job, count: number): Promise<Task[]> {
  const active: { task: Task; rank: string }[] = [];
  for await (const [task, { tally }] of playSessions(tasks, { ...job, settings: undefined })) {
    if (tally.input.prompts + tally.input.tool_calls > 0) active.push({ task, rank: hash("sha256", task.session.id) });
  }
  const chosen = new Set(active.toSorted((left, right) => (left.rank < right.rank ? -1 : 1)).slice(0, count));
  return active.filter((each) => chosen.has(each)).map(({ task }) => task);
}
