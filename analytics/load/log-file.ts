import type { InputFile } from "./input.ts";

export const STDIN = "-";

export interface LogFile extends InputFile {
  /** Its place among the files. */
  index: number;
  bytes: number;
  /** Tells a live log from the one that replaces it after a rotation. */
  inode?: bigint;
  /** A pipe can be read only once. */
  isPipe: boolean;
  /** The user named this very file, so it must hold a log. A folder or a pattern may turn up other things. */
  named: boolean;
  /** Its records before duplicates and filters. */
  loaded: number;
  /** Why it holds no record, where the reader knows. */
  whyEmpty?: string;
}

export function totalBytes(files: readonly LogFile[]): number {
  return files.reduce((sum, file) => sum + file.bytes, 0);
}
