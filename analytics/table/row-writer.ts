import {
  DOUBLE,
  type DuckDBAppender,
  type DuckDBConnection,
  DuckDBDataChunk,
  INTEGER,
  VARCHAR,
} from "@duckdb/node-api";
import bindings from "@duckdb/node-bindings";
import { SETTINGS_HASH } from "./columns.ts";
import type { Database } from "./database.ts";
import {
  CODE_COLUMNS,
  type EncodedRows,
  GROUP_ROWS,
  NUMBER_COLUMNS,
  type RowGroup,
  SHARED_TYPES,
  TEXT_COLUMNS,
} from "./encoding.ts";
import { quoteName, quoteText } from "./sql-text.ts";
import { writeTexts } from "./text-vector.ts";

const COLUMNS = [
  ...CODE_COLUMNS.map((name) => ({ name, type: INTEGER })),
  ...NUMBER_COLUMNS.map((name) => ({ name, type: DOUBLE })),
  ...TEXT_COLUMNS.map((name) => ({ name, type: VARCHAR })),
];

/** Gives the kinds, or the places, of all encoders one series of codes. */
class Dictionary {
  readonly codes = new Map<string, number>();
  private readonly byEncoder = new Map<object, number[]>();

  /** The table's code for each of the encoder's own. */
  learn(encoder: object, values: string[]): number[] {
    const codes = this.byEncoder.get(encoder) ?? [];
    this.byEncoder.set(encoder, codes);
    for (const value of values) {
      if (!this.codes.has(value)) this.codes.set(value, this.codes.size);
      codes.push(this.codes.get(value) as number);
    }
    return codes;
  }
}

/** Appends whole columns to `encoded`. Going through the row API costs more than parsing the log does. */
export class RowWriter {
  private readonly chunk = DuckDBDataChunk.create(COLUMNS.map(({ type }) => type));
  private readonly present = new Uint32Array(GROUP_ROWS / 32);
  private readonly dictionaries = { kind: new Dictionary(), place: new Dictionary() };

  private constructor(
    private readonly connection: DuckDBConnection,
    private readonly appender: DuckDBAppender,
  ) {}

  static async open(database: Database): Promise<RowWriter> {
    const connection = await database.instance.connect();
    const columns = COLUMNS.map(({ name, type }) => `${quoteName(name)} ${type}`);
    await connection.run(`CREATE TABLE encoded (${columns.join(", ")})`);
    return new RowWriter(connection, await connection.createAppender("encoded"));
  }

  /** `encoder` is any object that stands for the encoder of these rows. `position` is that of the first. */
  write(encoder: object, { groups, newValues }: EncodedRows, position: number): void {
    const tableCodes = CODE_COLUMNS.map((name) => this.dictionaries[name].learn(encoder, newValues[name]));
    for (const [place, group] of groups.entries()) {
      const positions = group.numbers[0] as Float64Array;
      for (let row = 0; row < group.rows; row++) positions[row] = position + place * GROUP_ROWS + row;
      group.codes.forEach((codes, column) => {
        const known = tableCodes[column] as number[];
        for (let row = 0; row < codes.length; row++) codes[row] = known[codes[row] as number] as number;
      });
      this.append(group);
    }
  }

  /** Ends the writing, and stores the kinds and the places. */
  async finish(): Promise<void> {
    this.appender.closeSync();
    for (const name of CODE_COLUMNS) {
      // A row for each: as one JSON list, those of 5,000 thresholds took DuckDB 2 GB to read.
      await this.connection.run("CREATE TEMP TABLE listed (code INTEGER, json VARCHAR)");
      const appender = await this.connection.createAppender("listed");
      for (const [json, code] of this.dictionaries[name].codes) {
        appender.appendInteger(code);
        appender.appendVarchar(json);
        appender.endRow();
      }
      appender.closeSync();
      const values = `unnest(from_json(json, ${quoteText(JSON.stringify(SHARED_TYPES[name]))}))`;
      const columns = name === "kind" ? `*, ${SETTINGS_HASH}` : "*";
      await this.connection.run(
        `CREATE TABLE ${name}s AS SELECT ${columns} FROM (SELECT code AS ${name}, ${values} FROM listed); DROP TABLE listed`,
      );
    }
  }

  private append({ rows, codes, numbers, texts }: RowGroup): void {
    const { chunk, present } = this;
    chunk.reset();
    let column = 0;
    const nextVector = (): bindings.Vector => bindings.data_chunk_get_vector(chunk.chunk, column++);
    for (const { buffer } of codes) bindings.copy_data_to_vector(nextVector(), 0, buffer, 0, buffer.byteLength);
    for (const values of numbers) {
      const vector = nextVector();
      bindings.copy_data_to_vector(vector, 0, values.buffer, 0, values.byteLength);
      for (let row = 0; row < rows; row++) if (!Number.isNaN(values[row])) mark(present, row);
      this.setPresent(vector);
    }
    for (const packed of texts) {
      const vector = nextVector();
      writeTexts(vector, packed);
      for (const row of packed.rows) mark(present, row);
      this.setPresent(vector);
    }
    chunk.rowCount = rows;
    this.appender.appendDataChunk(chunk);
  }

  private setPresent(vector: bindings.Vector): void {
    bindings.vector_ensure_validity_writable(vector);
    bindings.copy_data_to_vector_validity(vector, 0, this.present.buffer, 0, this.present.byteLength);
    this.present.fill(0);
  }
}

function mark(bits: Uint32Array, row: number): void {
  bits[row >> 5] = (bits[row >> 5] as number) | (1 << row);
}
