import type { Block } from "../render/document.ts";
import { paragraph } from "../render/facts.ts";

export interface Finding {
  id: string;
  level: "warning" | "info";
  text: string;
  /** What to run next. Where `reads_logs` is set, the report's own log arguments belong after it. */
  command: string;
  reads_logs: boolean;
}

/** What a rule has to say, and the words after `jev-report` of the command to run next. */
export type Advice = [text: string, next: string] | undefined | false;

/** A word as `shellWord` writes it, with the filter before it if it is a name for one. */
const WORD = /(?:(--(?:source|project|model|wording)) )?(?:'[^']*'|\\'|[^\s'])+/g;

export function describeFindings(
  { findings }: { findings: Finding[] },
  { logArguments }: { logArguments: string },
): Block[] {
  if (findings.length === 0) return [paragraph("Nothing stands out.")];
  const items = findings.map(({ level, text, command, reads_logs }) => ({
    text,
    warning: level === "warning",
    command: reads_logs ? withLogArguments(command, logArguments) : command,
  }));
  return [{ kind: "list", items }];
}

/** A command that picks one source or model must not get the report's wider choice back. */
function withLogArguments(command: string, logArguments: string): string {
  const own = new Set(Array.from(command.matchAll(WORD), ([, filter]) => filter));
  const kept = Array.from(logArguments.matchAll(WORD)).filter(([, filter]) => !filter || !own.has(filter));
  return [command, ...kept.map(([words]) => words)].join(" ");
}
