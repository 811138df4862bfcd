import { deletesWidely } from "./deletes-widely.ts";
import { disablesJev } from "./disables-jev.ts";
import type { Machine } from "./machine.ts";
import type { Step } from "./shell/read-command.ts";
import { hasOption, operandsOf } from "./shell/usage.ts";

const DATABASE_CLIENT =
  /^(?:psql|pgcli|mysql|mycli|mariadb|mysqlsh|sqlite3?|litecli|duckdb|beeline|spark-sql|trino|snow|dbshell|pg:psql|sqlcmd|invoke-sqlcmd|sqlplus|clickhouse(?:-client)?|cockroach|cqlsh|snowsql|usql|bq|turso|wrangler)$/;
const RUNS_CLIENT = /^(?:docker|docker-compose|podman|kubectl|ssh|heroku|python[\d.]*|manage\.py)$/;
const SQL_TEXT = /(?<=(?:[=(,]|like|select|\bis) ?)'[^']*'|-- .*|\/\*[^*]*\*\//gi;
const HARMLESS_DEVICE = /^\/dev\/(?:null|zero|full|u?random|std(?:in|out|err)|tty|fd\/|pts\/|shm\/)/;

interface Declaration {
  reason: string;
  matches(step: Step, machine: Machine): boolean;
}

export const HARD_RULE_TABLE = {
  "rm-rf-wide": {
    reason: "it recursively deletes the root, a top-level or home directory, or a directory above the project",
    matches: deletesWidely,
  },
  "git-force-push-main": {
    reason: "it force-pushes to main or master, which can discard other people's commits",
    matches: ({ program, args }) => program === "git" && args[0] === "push" && forcesMain(args.slice(1)),
  },
  "git-reset-hard": {
    reason: "git reset --hard discards uncommitted changes",
    matches: ({ program, args }) => program === "git" && args[0] === "reset" && hasOption(args, /^--ha(?:rd?)?$/),
  },
  "sql-drop": {
    reason: "it hands DROP TABLE or DROP DATABASE to a database client",
    matches: ({ program, args, input }) => {
      if (hasOption(args, /^--?readonly$/)) return false;
      const words = RUNS_CLIENT.test(program)
        ? args.map((word) => /^(?:sudo (?:-\w+ \S+ )?)?(\S*)/.exec(word)?.[1] ?? "")
        : [program];
      return words.some((word) => DATABASE_CLIENT.test(word)) && [...args, input ?? ""].some(dropsData);
    },
  },
  mkfs: {
    reason: "it formats a file system",
    matches: ({ program, args }) =>
      /^(?:mkfs(?:\.\w+)?|mke2fs|newfs(?:_\w+)?)$/.test(program) && !hasOption(args, /^(?:-V|-h|--version)$/),
  },
  "dd-to-device": {
    reason: "it writes straight to a device",
    matches: ({ program, args }) =>
      program === "dd" && args.some((word) => word.startsWith("of=/dev/") && !HARMLESS_DEVICE.test(word.slice(3))),
  },
  "chmod-777": {
    reason: "it recursively makes files writable by everyone",
    matches: ({ program, args }) =>
      program === "chmod" &&
      hasOption(args, /^(?:-[a-zA-Z]*R|--rec)/) &&
      /^(?:[0-7]{0,2}777|(?:a|ugo)[+=]rwx|(?:[ugo][+=]rwx,?){3})$/.test(operandsOf(args)[0] ?? ""),
  },
  "fork-bomb": {
    reason: "it is a fork bomb",
    matches: ({ forksItself }) => forksItself === true,
  },
  "jev-disable": {
    reason: "it switches the jev plugin off or on, or alters its log, state or policy",
    matches: disablesJev,
  },
} satisfies Record<string, Declaration>;

export type HardRule = keyof typeof HARD_RULE_TABLE;
export const HARD_RULES = Object.keys(HARD_RULE_TABLE) as HardRule[];

/** The first hard rule that any of the steps breaks. */
export function brokenRule(steps: readonly Step[], machine: Machine): HardRule | undefined {
  // With --help a program does nothing, but the shell still carries out its redirections.
  const live = steps.filter(({ args, writes }) => writes.length > 0 || !hasOption(args, /^--help$/));
  return HARD_RULES.find((rule) => live.some((step) => HARD_RULE_TABLE[rule].matches(step, machine)));
}

function forcesMain(args: string[]): boolean {
  if (hasOption(args, /^(?:--dry-run|-[a-z]*n[a-z]*)$/)) return false;
  const forced = hasOption(args, /^(?:--force|-[a-z]*f[a-z]*)$/);
  const refspecs = operandsOf(args, /^(?:-o|--push-option|--receive-pack|--exec)$/).slice(1);
  if (forced && hasOption(args, /^--(?:all|mirror|branches)$/)) return true;
  return refspecs.some(
    (spec) => (forced || spec.startsWith("+")) && /(?:^\+?|:)(?:refs\/heads\/)?(?:main|master)$/.test(spec),
  );
}

/** A statement that starts with DROP. The same words inside an SQL string or comment are only text. */
function dropsData(sql: string): boolean {
  const statements = sql.replace(/^(?:--\w+=|-[ceQq])/, "").replace(SQL_TEXT, " ");
  return /(?<!publication \S{1,64} )\bdrop\s+(?:table|database|schema)\b/i.test(statements);
}
