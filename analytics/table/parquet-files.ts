import { resolve } from "node:path";
import { FILE_SPAN } from "./columns.ts";
import { quoteText } from "./sql-text.ts";

export interface ParquetFile {
  path: string;
  /** The place of its records' file among all the files of the input. */
  index: number;
}

/** The options of `COPY`. DuckDB's own would spend half of the time on filters and dictionaries that never pay. */
export const AS_PARQUET = "FORMAT parquet, WRITE_BLOOM_FILTER false, ROW_GROUP_SIZE 32768, DICTIONARY_SIZE_LIMIT 1024";

/** DuckDB takes every path as a pattern. */
export function pathList(files: readonly ParquetFile[]): string {
  return `[${files.map((file) => quoteText(resolve(file.path).replace(/[*?[]/g, "[$&]"))).join(", ")}]`;
}

/** SQL for the `position` of a row that is read from these files, given SQL for its place in its own. */
export function positionIn(files: readonly ParquetFile[], place: string): string {
  const starts = files.map(({ index }) => index * FILE_SPAN);
  return `([${starts.join(", ")}][file_index::BIGINT + 1] + ${place})::DOUBLE`;
}
