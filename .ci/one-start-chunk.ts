import { relative, resolve } from "node:path";
import type { Plugin } from "esbuild";

/**
 * esbuild gives a chunk to each set of entries that shares some code, so every lazy import would cut the code that all
 * runs load into more pieces, each with its own cost in bytes and start-up. When every lazy entry imports all of that
 * code, which is running by then anyway, it stays in one piece.
 */
export const oneStartChunk = (...start: string[]): Plugin => ({
  name: "one-start-chunk",
  setup(build) {
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      return { namespace: "lazy", path: relative(".", resolve(resolveDir, path)).replaceAll("\\", "/") };
    });
    build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `${start.map((module) => `import "./${module}";`).join("")} export * from "./${path}";`,
      resolveDir: resolve("."),
    }));
  },
});
