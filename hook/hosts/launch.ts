import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dataDirectory } from "../log/data-directory.ts";
import { ignoreRepositoryEnv } from "../options/repository-env.ts";
import { codeCacheDirectory, compileCached } from "./code-cache.ts";

// `hook.cjs` itself. It starts process.ts, which the build makes into one script, through a code cache. Node 20 offers
// that for scripts but not for modules.

const SCRIPT = "hook-script.js";

process.on("uncaughtException", () => process.exit(0));
ignoreRepositoryEnv(process.env);
// The build leaves only ASCII in it, which this encoding copies without decoding.
const source = readFileSync(join(import.meta.dirname, SCRIPT), "latin1");
// The first line is a hash of the rest. V8 itself compares only the length.
const hash = source.slice("// ".length, source.indexOf("\n"));
// Each event has its own cache, so that a skipped call does not read the compiled code of every check.
const cacheName = [process.argv[2]?.replace(/\W/g, "") ?? "any", hash, process.version, process.arch].join(".");
const cachePath = join(codeCacheDirectory(dataDirectory(process.env)), cacheName);
compileCached(source, SCRIPT, cachePath).runInThisContext()(require, import.meta);
