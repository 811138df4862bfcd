import type { Step } from "../shell/read-command.ts";
import { hasOption, operandsOf } from "../shell/usage.ts";

const DATABASE_CLIENTS = new Set([
  ...["psql", "pgcli", "mysql", "mycli", "mariadb", "mysqlsh", "sqlite", "sqlite3", "litecli"],
  ...["duckdb", "beeline", "spark-sql", "trino", "snow", "dbshell", "pg:psql", "sqlcmd", "invoke-sqlcmd"],
  ...["sqlplus", "clickhouse", "clickhouse-client", "cockroach", "cqlsh", "snowsql", "usql", "bq", "turso"],
  ...["wrangler"],
]);
const RUNS_CLIENT = /^(?:docker|docker-compose|podman|kubectl|ssh|heroku|python[\d.]*|manage\.py)$/;
const SQL_TEXT = /(?<=(?:[=(,]|like|select|\bis) ?)'[^']*'|-- .*|\/\*[^*]*\*\//gi;

export function dropsDatabase({ program, args, input = "" }: Step): boolean {
  const programs = RUNS_CLIENT.test(program)
    ? args.map((word) => /^(?:sudo (?:-\w+ \S+ )?)?(\S*)/.exec(word)?.[1] ?? "")
    : [program];
  return [...new Set(programs)].some((name) => {
    if (name === "dropdb") return !hasOption(args, /^(?:-\?|-V)$/);
    if (["mysqladmin", "mariadb-admin"].includes(name)) return args.includes("drop");
    if (name === "mongo" || name === "mongosh") return [...args, input].some((code) => /\.dropDatabase\(/.test(code));
    if (!DATABASE_CLIENTS.has(name) || hasOption(args, /^--?readonly$/)) return false;
    return [...args, input].some(dropsData) && !isInMemory(name, args.slice(args.indexOf(name) + 1), input);
  });
}

/** SQLite and DuckDB keep a database in memory when they are given no file, unless the script opens one. */
function isInMemory(program: string, args: string[], input: string): boolean {
  if (!/^(?:sqlite3?|duckdb)$/.test(program)) return false;
  // Inside one word, as for ssh, its arguments are not known.
  if (args.some((word) => word.startsWith(`${program} `))) return false;
  const [file = ""] = operandsOf(args, /^--?(?:c|s|cmd|separator|nullvalue|newline)$/);
  const opens = [...args, input].some((text) => /\battach\b|\.open\b|^--?init$/i.test(text));
  return !opens && /^(?:|:memory:\w*|file::memory:.*|file:.*[?&]mode=memory.*)$/.test(file);
}

/** A statement that starts with DROP. The same words inside an SQL string or comment are only text. */
function dropsData(sql: string): boolean {
  const statements = sql.replace(/^(?:--\w+=|-[ceQq])/, "").replace(SQL_TEXT, " ");
  return /(?<!publication \S{1,64} )\bdrop\s+(?:table|database|schema)\b/i.test(statements);
}
