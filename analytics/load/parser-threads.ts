import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { ChunkParser, type ParsedChunk, type ParserSettings } from "./chunk-parser.ts";

// Each thread runs this same file. It is only ever imported dynamically, so the bundler keeps it apart.

/** Past this many, the one thread that appends to DuckDB cannot keep up. */
const MAX_THREADS = 6;

export class ParserThread {
  private readonly waiting: { resolve(parsed: ParsedChunk): void; reject(error: Error): void }[] = [];
  private readonly worker: Worker;

  constructor(parserSettings: ParserSettings) {
    this.worker = new Worker(new URL(import.meta.url), { workerData: { parserSettings }, execArgv: [] });
    this.worker.on("message", (parsed) => this.waiting.shift()?.resolve(parsed));
    this.worker.on("error", (error) => {
      for (const job of this.waiting.splice(0)) job.reject(error);
    });
  }

  get backlog(): number {
    return this.waiting.length;
  }

  parse(chunk: Uint8Array): Promise<ParsedChunk> {
    this.worker.postMessage(chunk);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  stop(): void {
    void this.worker.terminate();
  }
}

export function startParserThreads(settings: ParserSettings): ParserThread[] {
  return Array.from({ length: Math.min(availableParallelism(), MAX_THREADS) }, () => new ParserThread(settings));
}

if (workerData?.parserSettings) {
  const parser = new ChunkParser(workerData.parserSettings);
  parentPort?.on("message", (chunk: Uint8Array) => {
    const parsed = parser.parse(chunk);
    parentPort?.postMessage(
      parsed,
      parsed.groups.flatMap((group) => [group.codes.buffer, group.numbers.buffer]),
    );
  });
}
