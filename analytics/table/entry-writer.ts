import { DOUBLE, type DuckDBAppender, DuckDBDataChunk, INTEGER, VARCHAR } from "@duckdb/node-api";
import bindings from "@duckdb/node-bindings";
import { ENTRY_CODES, ENTRY_NUMBERS, ENTRY_TEXTS, GROUP_ROWS } from "./fields.ts";
import type { LogStore } from "./table.ts";

/** Up to `GROUP_ROWS` entries. `codes` and `numbers` hold one run of `GROUP_ROWS` values for each column. */
export interface EntryGroup {
  rows: number;
  codes: Int32Array<ArrayBuffer>;
  numbers: Float64Array<ArrayBuffer>;
  texts: Record<(typeof ENTRY_TEXTS)[number], (string | undefined)[]>;
}

/** Appends whole columns to `entries`. Going through the row API costs more than parsing the log does. */
export class EntryWriter {
  private readonly chunk = DuckDBDataChunk.create([
    ...ENTRY_CODES.map(() => INTEGER),
    ...ENTRY_NUMBERS.map(() => DOUBLE),
    ...ENTRY_TEXTS.map(() => VARCHAR),
  ]);
  private readonly present = new Uint32Array(GROUP_ROWS / 32);

  private constructor(private readonly appender: DuckDBAppender) {}

  static async open(store: LogStore): Promise<EntryWriter> {
    await store.ready;
    return new EntryWriter(await store.database.connection.createAppender("entries"));
  }

  write({ rows, codes, numbers, texts }: EntryGroup): void {
    this.chunk.reset();
    let column = 0;
    const nextVector = (): bindings.Vector => bindings.data_chunk_get_vector(this.chunk.chunk, column++);
    for (const { buffer, BYTES_PER_ELEMENT: width } of [codes, numbers]) {
      for (let offset = 0; offset < buffer.byteLength; offset += GROUP_ROWS * width) {
        bindings.copy_data_to_vector(nextVector(), 0, buffer, offset, rows * width);
      }
    }
    for (const name of ENTRY_TEXTS) this.writeTexts(nextVector(), texts[name]);
    this.chunk.rowCount = rows;
    this.appender.appendDataChunk(this.chunk);
  }

  close(): void {
    this.appender.closeSync();
  }

  private writeTexts(vector: bindings.Vector, texts: (string | undefined)[]): void {
    const present = this.present.fill(0);
    for (let row = 0; row < texts.length; row++) {
      const text = texts[row];
      if (text === undefined) continue;
      bindings.vector_assign_string_element(vector, row, text);
      present[row >> 5] = (present[row >> 5] as number) | (1 << row);
    }
    bindings.vector_ensure_validity_writable(vector);
    bindings.copy_data_to_vector_validity(vector, 0, present.buffer, 0, present.byteLength);
  }
}
