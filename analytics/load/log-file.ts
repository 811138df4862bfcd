import { basename, dirname, resolve } from "node:path";
import { cleanName } from "../table/columns.ts";
import type { InputFile } from "./input.ts";

export const STDIN = "-";

export interface LogFile extends InputFile {
  /** Its place among the files. */
  index: number;
  bytes: number;
  /** The user named this very file, so it must hold a log. A folder or a pattern may turn up other things. */
  named: boolean;
  /** Its records before duplicates and filters. */
  loaded: number;
  /** Why it holds no record, where the reader knows. */
  whyEmpty?: string;
}

const EXTENSIONS = /(\.(jsonl|ndjson|json|log|txt|gz|parquet))+$/i;

// Marginal names each ledger by the hash of its session, which names no person either.
const STOCK_NAME = /^(decisions(\.\d.*)?|jev-enator|jev-gate|ledger|[0-9a-f]{64})$/;

/** Whose log a file is, for the records that do not say. */
export function sourceOf(path: string): string {
  if (path === STDIN) return "stdin";
  const name = basename(path).replace(EXTENSIONS, "");
  return cleanName((STOCK_NAME.test(name) || name === "" ? basename(dirname(resolve(path))) : name) || name);
}

export function totalBytes(files: readonly LogFile[]): number {
  return files.reduce((sum, file) => sum + file.bytes, 0);
}
