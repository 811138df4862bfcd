import { resolve } from "node:path";
import type { Plugin } from "esbuild";

/**
 * Makes cli-table3 measure text as the rest of the terminal output does. Its own measure is slow, and takes some
 * scripts and emoji for wider than they are, whereupon it cuts the cell short.
 */
export const tableMeasure: Plugin = {
  name: "table-measure",
  setup(build) {
    build.onResolve({ filter: /^string-width$/ }, ({ path }) => ({ path, namespace: "measure" }));
    build.onLoad({ filter: /./, namespace: "measure" }, () => ({
      contents: 'module.exports = require("./analytics/render/terminal/text-width.ts").textWidth;',
      resolveDir: resolve("."),
    }));
  },
};
