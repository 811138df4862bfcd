import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { dataDirectory } from "../log/data-directory.ts";
import { ignoreRepositoryEnv } from "../options/repository-env.ts";
import { CONTENT_MARK } from "../release.ts";
import { CodeCache, codeCacheDirectory } from "./code-cache.ts";

// `hook.mjs` itself. It starts process.ts from the scripts that .ci/hook-bundle.ts writes, through a code cache, which
// Node 20 offers for scripts but not for modules.

/** Both are filled in by the build. */
declare const BUILD: string;
declare const require: NodeJS.Require;

type Chunk = (require: (id: string) => unknown, module: { exports: unknown }, url: string) => void;

ignoreRepositoryEnv(process.env);
// The release is stamped into the scripts after `BUILD` is worked out.
const cache = new CodeCache(codeCacheDirectory(dataDirectory(process.env)), BUILD + CONTENT_MARK);
const chunks: Record<string, Chunk> = {};
const modules: Record<string, { exports: unknown }> = {};

function load(id: string): unknown {
  if (!id.startsWith("./")) return require(id);
  const name = basename(id);
  if (!modules[name]) {
    if (!chunks[name]) {
      const source = readFileSync(join(import.meta.dirname, "hook", name), "utf8");
      Object.assign(chunks, cache.compile(source, name).runInThisContext());
    }
    modules[name] = { exports: {} };
    chunks[name]?.(load, modules[name], import.meta.url);
  }
  return modules[name].exports;
}

process.on("uncaughtException", () => process.exit(0));
process.on("exit", () => cache.save());
load("./start.js");
