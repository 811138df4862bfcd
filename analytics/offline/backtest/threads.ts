import { parentPort, Worker, workerData } from "node:worker_threads";
import { StoredAnswers } from "../answers/stored-answers.ts";
import { type Job, playSession, type SessionResult, type Task } from "./play-session.ts";

// Each thread runs this same file. It is only ever imported dynamically, so the bundler keeps it apart.

/** A thread has its next session at hand, so that it does not wait for the main one between two. */
const TASKS_AT_HAND = 2;
const REPORTED_BYTES = 2 ** 20;

interface Waiting {
  task: Task;
  resolve(result: SessionResult): void;
  reject(error: Error): void;
}

export class Threads {
  readonly #threads: { worker: Worker; busy: Waiting[] }[];
  readonly #waiting: Waiting[] = [];

  constructor(count: number, backtestJob: Job, onBytes: (count: number) => void) {
    this.#threads = Array.from({ length: count }, () => {
      const worker = new Worker(new URL(import.meta.url), { workerData: { backtestJob }, execArgv: [] });
      const busy: Waiting[] = [];
      worker.on("message", (message: number | SessionResult) => {
        if (typeof message === "number") return onBytes(message);
        busy.shift()?.resolve(message);
        this.#handOut();
      });
      worker.on("error", (error) => {
        for (const { reject } of [...busy.splice(0), ...this.#waiting.splice(0)]) reject(error);
      });
      return { worker, busy };
    });
  }

  play(task: Task): Promise<SessionResult> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ task, resolve, reject });
      this.#handOut();
    });
  }

  stop(): void {
    for (const { worker } of this.#threads) void worker.terminate();
  }

  #handOut(): void {
    for (let depth = 0; depth < TASKS_AT_HAND; depth++) {
      for (const { worker, busy } of this.#threads) {
        const next = busy.length === depth && this.#waiting.shift();
        if (!next) continue;
        busy.push(next);
        worker.postMessage(next.task);
      }
    }
  }
}

if (workerData?.backtestJob) {
  const job: Job = workerData.backtestJob;
  const answers = new StoredAnswers(job.answers);
  let unreported = 0;
  const onBytes = (count: number): void => {
    unreported += count;
    if (unreported < REPORTED_BYTES) return;
    parentPort?.postMessage(unreported);
    unreported = 0;
  };
  let turn = Promise.resolve();
  parentPort?.on("message", (task: Task) => {
    turn = turn.then(async () => parentPort?.postMessage(await playSession(task, job, answers, onBytes)));
  });
}
