import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { RecordBatchFileWriter } from "apache-arrow";
import type { LogStore } from "../store/log-store.ts";
import { arrowBatches } from "./arrow-batches.ts";

/** Writes an Arrow IPC file a batch at a time, and gives the number of rows. */
export async function writeArrow(store: LogStore, path: string): Promise<number> {
  let rows = 0;
  async function* counted() {
    for await (const batch of arrowBatches(store)) {
      rows += batch.numRows;
      yield batch;
    }
  }
  await pipeline(counted, RecordBatchFileWriter.throughNode(), createWriteStream(path));
  return rows;
}
