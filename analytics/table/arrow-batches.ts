import {
  DuckDBListType,
  DuckDBMapType,
  DuckDBStructType,
  type DuckDBType,
  DuckDBTypeId,
  DuckDBVector,
  JSDuckDBValueConverter,
} from "@duckdb/node-api";
import bindings from "@duckdb/node-bindings";
import * as arrow from "apache-arrow";
import { DOCUMENTED_COLUMNS } from "./columns.ts";
import type { Table } from "./table.ts";
import { readTexts } from "./text-vector.ts";

/** The `decisions` table in the order of the input. An empty table gives one empty batch, which carries the schema. */
export async function* arrowBatches(table: Table): AsyncGenerator<arrow.RecordBatch> {
  const connection = await table.database.instance.connect();
  const result = await connection.stream(`SELECT ${DOCUMENTED_COLUMNS} FROM decisions ORDER BY position`);
  const types = result.columnTypes();
  const schema = new arrow.Schema(fieldsOf(result.columnNames(), types));
  let rows = 0;
  for await (const { chunk, rowCount: length } of result) {
    const children = types.map((type, column) => dataOf(bindings.data_chunk_get_vector(chunk, column), type, length));
    yield new arrow.RecordBatch(schema, arrow.makeData({ type: new arrow.Struct(schema.fields), length, children }));
    rows += length;
  }
  connection.closeSync();
  const [expected] = await table.database.values<number>("SELECT count(*) FROM decisions");
  await table.database.requireWhole(rows === expected);
  if (rows > 0) return;
  const children = schema.fields.map(({ type }) => arrow.makeBuilder({ type }).finish().flush());
  yield new arrow.RecordBatch(schema, arrow.makeData({ type: new arrow.Struct(schema.fields), length: 0, children }));
}

export async function arrowTable(table: Table): Promise<arrow.Table> {
  const batches: arrow.RecordBatch[] = [];
  for await (const batch of arrowBatches(table)) batches.push(batch);
  return new arrow.Table(batches);
}

function fieldsOf(names: readonly string[], types: readonly DuckDBType[]): arrow.Field[] {
  return names.map((name, place) => new arrow.Field(name, arrowType(types[place] as DuckDBType), true));
}

function arrowType(type: DuckDBType): arrow.DataType {
  if (type instanceof DuckDBStructType) return new arrow.Struct(fieldsOf(type.entryNames, type.entryTypes));
  if (type instanceof DuckDBListType) return new arrow.List(new arrow.Field("item", arrowType(type.valueType), true));
  if (type instanceof DuckDBMapType) {
    const key = new arrow.Field("key", arrowType(type.keyType), false);
    const entries = new arrow.Struct([key, new arrow.Field("value", arrowType(type.valueType), true)]);
    return new arrow.Map_(new arrow.Field("entries", entries, false));
  }
  switch (type.typeId) {
    case DuckDBTypeId.VARCHAR:
      return new arrow.Utf8();
    case DuckDBTypeId.BOOLEAN:
      return new arrow.Bool();
    case DuckDBTypeId.DOUBLE:
      return new arrow.Float64();
    case DuckDBTypeId.BIGINT:
      return new arrow.Int64();
    case DuckDBTypeId.TIMESTAMP_TZ:
      return new arrow.TimestampMicrosecond("UTC");
    default:
      throw new Error(`The table has a column of type ${type}, for which no Arrow type is chosen.`);
  }
}

/** DuckDB and Arrow lay out numbers and nulls alike, so those are copied whole, not value by value. */
function dataOf(vector: bindings.Vector, duckType: DuckDBType, length: number): arrow.Data {
  const type = arrowType(duckType);
  if (duckType instanceof DuckDBListType || duckType instanceof DuckDBMapType) return built(vector, duckType, length);
  const validity: Uint8Array | null = bindings.vector_get_validity(vector, Math.ceil(length / 64) * 8);
  const isPresent = (row: number): boolean => !validity || ((validity[row >> 3] as number) & (1 << (row & 7))) !== 0;
  const common = { length, nullBitmap: validity && Uint8Array.from(validity) };
  if (duckType instanceof DuckDBStructType) {
    const child = (member: DuckDBType, place: number) =>
      dataOf(bindings.struct_vector_get_child(vector, place), member, length);
    return arrow.makeData({ ...common, type: type as arrow.Struct, children: duckType.entryTypes.map(child) });
  }
  if (type instanceof arrow.Utf8) return arrow.makeData({ ...common, type, ...readTexts(vector, length, isPresent) });
  if (type instanceof arrow.Bool) {
    const flags = bindings.vector_get_data(vector, length).map((flag, row) => (isPresent(row) ? flag : 0));
    return arrow.makeData({ ...common, type, data: arrow.util.packBools(flags) });
  }
  const values = new Uint8Array(bindings.vector_get_data(vector, length * 8));
  // Under a null lies whatever the memory held before, which may be text that was not chosen for export.
  const halves = new Uint32Array(values.buffer);
  for (let row = 0; validity && row < length; row++) if (!isPresent(row)) halves[2 * row] = halves[2 * row + 1] = 0;
  return arrow.makeData({ ...common, type: type as arrow.Float64, data: new type.ArrayType(values.buffer) });
}

/** Few records have a list or a map, so Arrow's own builder is quick enough for them. */
function built(vector: bindings.Vector, type: DuckDBListType | DuckDBMapType, length: number): arrow.Data {
  const items = DuckDBVector.create(vector, length, type);
  const builder = arrow.makeBuilder({ type: arrowType(type), nullValues: [null] });
  for (let row = 0; row < length; row++) {
    const value = JSDuckDBValueConverter(items.getItem(row), type, JSDuckDBValueConverter);
    const entries = type instanceof DuckDBMapType && (value as { key: string; value: number }[] | null);
    builder.append(entries ? new Map(entries.map(({ key, value }) => [key, value])) : value);
  }
  return builder.finish().flush();
}
