import { existsSync, openSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { globSync, isDynamicPattern } from "tinyglobby";
import { bytesAt, errorCode, withFile } from "../../hook/files.ts";
import { claudeConfigDirectory } from "../../hook/log/data-directory.ts";
import { isDirectory, namesIn } from "../../hook/log/find-data.ts";
import { InputError } from "../errors.ts";
import { otherKindOf } from "./other-kinds.ts";

const HEAD_BYTES = 64 * 1024;
const AGENT_FILE = /^agent-(.+)\.jsonl$/;
const IN_SUBAGENTS = /^(.*)[\\/]subagents[\\/](?:[^\\/]+[\\/]){0,2}[^\\/]+$/;
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;

export interface TranscriptFile {
  path: string;
  /** Its size when it was found. No more is read, so every pass sees the same lines. */
  bytes: number;
  modified: number;
  /** The time of its first line, or 0 when its head shows none. */
  start: number;
  /** The subagent whose file it is. */
  agent?: string;
}

/** One session's own file, its earlier copies, and its subagents' files. */
export interface SessionFiles {
  id: string;
  /** Where Claude Code keeps what belongs to the session, such as `tool-results`. It need not exist. */
  folder: string;
  files: TranscriptFile[];
  bytes: number;
  /** When its first file was begun. */
  start: number;
}

export interface Found {
  /** Oldest first, so that an original comes before its forks. */
  sessions: SessionFiles[];
  /** Files in a folder that cannot be read, or are no transcripts. */
  passedOver: { path: string; reason: string }[];
}

export function projectsDirectory(env: NodeJS.ProcessEnv): string {
  return join(claudeConfigDirectory(env), "projects");
}

/** The sessions behind files, folders and patterns. With none, all that Claude Code keeps on this machine. */
export function findSessions(patterns: readonly string[], env: NodeJS.ProcessEnv): Found {
  const sessions = new Map<string, SessionFiles>();
  const passedOver: Found["passedOver"] = [];
  const seen = new Set<string>();
  const created = new Map<SessionFiles, number>();

  function add(path: string, { named = false, onlyOf }: { named?: boolean; onlyOf?: SessionFiles } = {}): void {
    const head = readHead(path);
    if (typeof head === "string") {
      if (named) throw new InputError(`${path} ${head}.`);
      if (!onlyOf) passedOver.push({ path, reason: head });
      return;
    }
    const { id, folder } = sessionOf(head.real, head.sessionId);
    if (seen.has(head.real) || (onlyOf && onlyOf.folder !== folder)) return;
    seen.add(head.real);
    const session = sessions.get(folder) ?? { id, folder, files: [], bytes: 0, start: Number.POSITIVE_INFINITY };
    sessions.set(folder, session);
    session.files.push(head.file);
    session.bytes += head.file.bytes;
    session.start = Math.min(session.start, head.file.start || head.created);
    created.set(session, Math.min(created.get(session) ?? head.created, head.created));
    if (named && !head.file.agent) for (const other of subagentFilesOf(folder)) add(other, { onlyOf: session });
  }

  if (patterns.length === 0) for (const path of filesUnder(projectsDirectory(env))) add(path);
  for (const place of patterns.flatMap(expand)) {
    if (isDirectory(place)) for (const path of filesUnder(place)) add(path);
    else add(place, { named: true });
  }
  const byAge = (left: SessionFiles, right: SessionFiles): number =>
    left.start - right.start || (created.get(left) ?? 0) - (created.get(right) ?? 0);
  return { sessions: [...sessions.values()].sort(byAge), passedOver };
}

function expand(pattern: string): string[] {
  if (existsSync(pattern)) return [pattern];
  if (!isDynamicPattern(pattern)) throw new InputError(`${pattern} does not exist.`);
  const matches = globSync(pattern, { onlyFiles: false, expandDirectories: false, absolute: isAbsolute(pattern) });
  if (matches.length === 0) throw new InputError(`No transcript matches ${pattern}.`);
  return matches.sort();
}

function filesUnder(folder: string): string[] {
  if (!isDirectory(folder)) return [];
  const ignore = ["**/node_modules/**", "**/tool-results/**", "**/journal.jsonl"];
  const paths = globSync("**/*.jsonl", { cwd: resolve(folder), dot: true, ignore });
  // A session's own file sorts before its earlier copies.
  return paths.sort().map((path) => join(folder, path));
}

function subagentFilesOf(folder: string): string[] {
  const beside = namesIn(dirname(folder)).filter((name) => AGENT_FILE.test(name));
  return [...filesUnder(join(folder, "subagents")), ...beside.map((name) => join(dirname(folder), name))];
}

function sessionOf(path: string, idInside: string | undefined): { id: string; folder: string } {
  const name = basename(path);
  const owner = AGENT_FILE.test(name) ? IN_SUBAGENTS.exec(path)?.[1] : undefined;
  if (owner) return { id: basename(owner), folder: owner };
  const id = (AGENT_FILE.test(name) ? idInside : UUID.exec(name)?.[0]) ?? name.replace(/\.jsonl$/, "");
  return { id, folder: join(dirname(path), id) };
}

/** What the start of a file tells, or why it cannot be used. */
function readHead(path: string): { file: TranscriptFile; real: string; created: number; sessionId?: string } | string {
  try {
    const stats = statSync(path);
    // Opening a pipe would wait for its writer.
    if (!stats.isFile()) return "is no plain file, and a transcript is read more than once";
    const { size, mtimeMs, birthtimeMs } = stats;
    const head = withFile(openSync(path, "r"), (file) => bytesAt(file, 0, Math.min(size, HEAD_BYTES))).toString(
      "latin1",
    );
    const kind = otherKindOf(head);
    if (kind) return `is no Claude Code transcript: it is ${kind}`;
    const start = Date.parse(/"timestamp": ?"([^"]+)"/.exec(head)?.[1] ?? "") || 0;
    const file = { path, bytes: size, modified: mtimeMs, start, agent: AGENT_FILE.exec(basename(path))?.[1] };
    const sessionId = /"sessionId": ?"([\w-]+)"/.exec(head)?.[1];
    return { file, real: realpathSync.native(path), created: birthtimeMs || mtimeMs, sessionId };
  } catch (error) {
    if (!errorCode(error)) throw error;
    return `cannot be read (${errorCode(error)})`;
  }
}
