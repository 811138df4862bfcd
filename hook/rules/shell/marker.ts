import { parseScript } from "./read-command.ts";
import type { Dialect } from "./script.ts";

const MARKER = /(?<![^\s;&|)])#[ \t]*jev:intended(?![\w-]):?([^\n]*)$/;

export interface Marked {
  /** The command without its marker, with CRLF folded and both ends trimmed: the text that a fingerprint covers. */
  command: string;
  /** What follows `jev:intended`. Absent when there is no marker; empty when the marker gives no reason. */
  reason?: string;
}

/** Takes a closing `# jev:intended <reason>` comment off a command. The same text in a string or heredoc is no marker. */
export function splitMarker(text: string, dialect: Dialect = "bash"): Marked {
  const command = text.replaceAll("\r\n", "\n").trim();
  const lastLine = command.lastIndexOf("\n") + 1;
  if (!command.includes("jev:intended", lastLine)) return { command };

  const commentsStart = Math.max(lastLine, parseScript(command, dialect).codeEnd);
  const match = MARKER.exec(command.slice(commentsStart));
  if (!match) return { command };
  return { command: command.slice(0, commentsStart + match.index).trim(), reason: (match[1] ?? "").trim() };
}

/** Reads `true # jev:intended <trip id>: <reason>`, with which the agent answers a trip of a tool that has no comments. */
export function sidecarOf({ command, reason }: Marked): { tripId: string; reason: string } | undefined {
  const match = /^(?:true|:|\$true|);?$/.test(command) ? /^(t-[\da-f]{8})\b:?(.*)$/s.exec(reason ?? "") : null;
  return match ? { tripId: match[1] ?? "", reason: (match[2] ?? "").trim() } : undefined;
}
