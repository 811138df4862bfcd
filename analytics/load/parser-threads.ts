import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { type Chunk, ChunkParser, type ParsedChunk } from "./chunk-parser.ts";

// Each thread runs this same file. It is only ever imported dynamically, so the bundler keeps it apart.

/** Past this many, the one thread that appends to DuckDB cannot keep up. */
const MAX_THREADS = 6;

export class ParserThread {
  private readonly waiting: { resolve(parsed: ParsedChunk): void; reject(error: Error): void }[] = [];
  private readonly worker: Worker;

  constructor(timeZone: string | undefined) {
    this.worker = new Worker(new URL(import.meta.url), { workerData: { parser: { timeZone } }, execArgv: [] });
    this.worker.on("message", (parsed) => this.waiting.shift()?.resolve(parsed));
    this.worker.on("error", (error) => {
      for (const job of this.waiting.splice(0)) job.reject(error);
    });
  }

  get backlog(): number {
    return this.waiting.length;
  }

  parse(chunk: Chunk): Promise<ParsedChunk> {
    this.worker.postMessage(chunk);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  stop(): void {
    void this.worker.terminate();
  }
}

export function startParserThreads(timeZone: string | undefined): ParserThread[] {
  return Array.from({ length: Math.min(availableParallelism(), MAX_THREADS) }, () => new ParserThread(timeZone));
}

if (workerData?.parser) {
  const parser = new ChunkParser(workerData.parser.timeZone);
  parentPort?.on("message", (chunk: Chunk) => {
    const parsed = parser.parse(chunk);
    parentPort?.postMessage(
      parsed,
      parsed.groups
        .flatMap(({ codes, numbers, texts }) => [...codes, ...numbers, ...texts.map(({ bytes }) => bytes)])
        .map(({ buffer }) => buffer),
    );
  });
}
