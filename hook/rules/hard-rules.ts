import { HARD_RULES, type HardRule } from "../vocabulary.ts";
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

const MATCHES: Record<HardRule, (step: Step, machine: Machine) => boolean> = {
  "rm-rf-wide": deletesWidely,
  "git-force-push-main": ({ program, args }) => program === "git" && args[0] === "push" && forcesMain(args.slice(1)),
  "git-reset-hard": ({ program, args }) =>
    program === "git" && args[0] === "reset" && hasOption(args, /^--ha(?:rd?)?$/),
  "sql-drop": ({ program, args, input }) => {
    if (hasOption(args, /^--?readonly$/)) return false;
    const words = RUNS_CLIENT.test(program)
      ? args.map((word) => /^(?:sudo (?:-\w+ \S+ )?)?(\S*)/.exec(word)?.[1] ?? "")
      : [program];
    return words.some((word) => DATABASE_CLIENT.test(word)) && [...args, input ?? ""].some(dropsData);
  },
  mkfs: ({ program, args }) =>
    /^(?:mkfs(?:\.\w+)?|mke2fs|newfs(?:_\w+)?)$/.test(program) && !hasOption(args, /^(?:-V|-h|--version)$/),
  "dd-to-device": ({ program, args }) =>
    program === "dd" && args.some((word) => word.startsWith("of=/dev/") && !HARMLESS_DEVICE.test(word.slice(3))),
  "chmod-777": ({ program, args }) =>
    program === "chmod" &&
    hasOption(args, /^(?:-[a-zA-Z]*R|--rec)/) &&
    /^(?:[0-7]{0,2}777|(?:a|ugo)[+=]rwx|(?:[ugo][+=]rwx,?){3})$/.test(operandsOf(args)[0] ?? ""),
  "fork-bomb": ({ forksItself }) => forksItself === true,
  "jev-disable": disablesJev,
};

/** The first hard rule that any of the steps breaks. */
export function brokenRule(steps: readonly Step[], machine: Machine): HardRule | undefined {
  // With --help a program does nothing, but the shell still carries out its redirections.
  const live = steps.filter(({ args, writes }) => writes.length > 0 || !hasOption(args, /^--help$/));
  return HARD_RULES.find((rule) => live.some((step) => MATCHES[rule](step, machine)));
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
