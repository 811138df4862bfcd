import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const open = new Set<string>();

/** Where DuckDB puts what does not fit in memory. That is log content, and `mkdtemp` makes it private (0700). */
export function createSpillDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "jev-report-"));
  if (open.size === 0) process.on("exit", removeSpillDirectories);
  open.add(directory);
  return directory;
}

export function removeSpillDirectory(directory: string): void {
  rmSync(directory, { recursive: true, force: true, maxRetries: 5, retryDelay: 10 });
  open.delete(directory);
  if (open.size === 0) process.off("exit", removeSpillDirectories);
}

export function removeSpillDirectories(): void {
  for (const directory of open) removeSpillDirectory(directory);
}
