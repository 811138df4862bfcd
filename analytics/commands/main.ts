#!/usr/bin/env node
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);

/** DuckDB is loaded, not only found: an install that was cut short can leave the package without its binary. */
function whyLibrariesFail(): string | undefined {
  try {
    require("@duckdb/node-bindings");
    require.resolve("apache-arrow");
    return undefined;
  } catch (error) {
    return (error as Error).message.split("\n")[0];
  }
}

const cause = whyLibrariesFail();
if (cause === undefined) {
  const { run } = await import("./program.ts");
  await run(process.argv);
} else {
  const { installAndRunAgain } = await import("./install-libraries.ts");
  process.exitCode = installAndRunAgain(fileURLToPath(new URL("..", import.meta.url)), cause);
}
