import { closeSync, openSync, writeFileSync } from "node:fs";
import { RecordBatchFileWriter } from "apache-arrow";
import { arrowBatches } from "../table/arrow-batches.ts";
import type { Table } from "../table/table.ts";

/** Writes an Arrow IPC file a batch at a time, and gives the number of rows. */
export async function writeArrow(table: Table, path: string): Promise<number> {
  const writer = new RecordBatchFileWriter();
  const file = openSync(path, "w");
  let rows = 0;
  // It never waits for the disk, so each batch is saved before DuckDB hands over the next.
  const save = async (): Promise<void> => {
    for await (const bytes of writer) writeFileSync(file, bytes);
  };
  const encode = async (): Promise<void> => {
    for await (const batch of arrowBatches(table)) {
      writer.write(batch);
      rows += batch.numRows;
    }
  };
  const outcomes = await Promise.allSettled([save(), encode().finally(() => writer.close())]);
  closeSync(file);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  return rows;
}
