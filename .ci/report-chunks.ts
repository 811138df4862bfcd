import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Metafile, Plugin } from "esbuild";

/**
 * esbuild gives a chunk to each set of entries that shares some code, so every lazy import would cut the code that all
 * runs load into more pieces, each with its own cost in bytes and start-up. When every lazy entry imports all of that
 * code, which is running by then anyway, it stays in one piece.
 */
export const oneStartChunk = (start: string): Plugin => ({
  name: "one-start-chunk",
  setup(build) {
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      return { namespace: "lazy", path: relative(".", resolve(resolveDir, path)).replaceAll("\\", "/") };
    });
    build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./${start}"; export * from "./${path}";`,
      resolveDir: resolve("."),
    }));
  },
});

const HASHED_NAME = /\b[A-Z2-7]{8}\.mjs\b/g;

/** esbuild names a chunk after its text and that of all it imports, so one change would rename nearly all of them. */
export const stableChunkNames: Plugin = {
  name: "stable-chunk-names",
  setup(build) {
    build.onEnd(({ metafile }) => {
      const outputs = Object.entries(metafile?.outputs ?? {});
      const chunks = outputs.filter(([path]) => path.match(HASHED_NAME));
      const names = new Map(chunks.map(([path, chunk]) => [basename(path), nameOf(chunk)]));
      const renamed = (text: string): string => text.replace(HASHED_NAME, (hashed) => names.get(hashed) ?? hashed);
      for (const [path] of outputs) {
        const text = readFileSync(path, "utf8");
        rmSync(path);
        // Two chunks of one name must stop the build.
        writeFileSync(join(dirname(path), renamed(basename(path))), renamed(text), { flag: "wx" });
      }
    });
  },
};

/** A chunk is named after the module that is imported lazily, or else after the first of those that it holds. */
function nameOf({ entryPoint, inputs, exports }: Metafile["outputs"][string]): string {
  const unnamed = exports.length > 0 ? "helpers" : "empty";
  const module = entryPoint?.replace("lazy:", "") ?? `shared/${Object.keys(inputs).sort()[0] ?? unnamed}`;
  const words = module.replace(/\.\w+$|node_modules|analytics/g, "").match(/[a-z\d]+/gi) ?? [];
  return `${words.join("-").toLowerCase()}.mjs`;
}
