import { generatedLog, parseInNode, peakMegabytes, runReport } from "./large-logs.ts";
import { race, runNode, showFigure } from "./measure.ts";

const ONE_QUERY = `DuckDBInstance.create().then((database) => database.connect()).then((open) => open.run("SELECT 1"))`;

const small = await generatedLog(10_000);
const quick = await race(
  {
    report: () => runReport([small]),
    imported: () =>
      runNode(["--input-type=module", "-e", `import { DuckDBInstance } from "@duckdb/node-api"; ${ONE_QUERY}`]),
    required: () => runNode(["-e", `require("@duckdb/node-api").${ONE_QUERY}`]),
  },
  15,
);
console.log(`10,000 records: report ${quick.report.toFixed(0)} ms, one DuckDB query ${quick.imported.toFixed(0)} ms`);
showFigure("report on 10,000 records", quick.report / quick.imported, 2, "x one DuckDB query");
console.log(
  `       against a CommonJS script, which loads DuckDB sooner: ${(quick.report / quick.required).toFixed(2)} x`,
);

const large = await generatedLog(1_000_000);
const slow = await race({ report: () => runReport([large]), parse: () => parseInNode(large) }, 5);
console.log(`1,000,000 records: report ${slow.report.toFixed(0)} ms, Node's parse ${slow.parse.toFixed(0)} ms`);
showFigure("report on 1,000,000 records", slow.report / slow.parse, 0.75, "x Node's parse");
showFigure("its peak memory", peakMegabytes([large]), 1000, "MB");
