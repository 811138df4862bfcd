#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { ignoreRepositoryEnv } from "../../hook/options/repository-env.ts";
import { run } from "./program.ts";

ignoreRepositoryEnv(process.env);
try {
  await run(process.argv);
} catch (error) {
  // DuckDB is loaded when a command first needs it, which is before any input is read.
  const { installAndRunAgain, whyLibrariesFail } = await import("../install-libraries.ts");
  const cause = whyLibrariesFail();
  if (cause === undefined) throw error;
  process.exitCode = installAndRunAgain(fileURLToPath(new URL("..", import.meta.url)), cause);
}
