#!/usr/bin/env node
import { createRequire } from "node:module";

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

// Commander is CommonJS. Inside a bundled ES module it finds no `require` for Node's own modules.
globalThis.require = createRequire(import.meta.url);
await import("./commands.ts");
