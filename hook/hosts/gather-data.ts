import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode, readIfPossible, replacePrivate } from "../files.ts";
import { FILE_STAMP, fileStamp } from "../log/append.ts";
import { dataDirectory, LOG_FILE } from "../log/data-directory.ts";
import { formerDirectories, namesIn } from "../log/find-data.ts";
import { moveFile } from "../log/move-file.ts";
import { OPTIONS_FILE } from "../options/options-in-force.ts";
import { withLock } from "../session/lock.ts";
import { sessionsDirectory } from "../session/session-path.ts";
import { removeIfOld } from "./remove-old-files.ts";

/** A file's name: what it holds, the stamp that it gets when writers are done with it, and its ending. */
const NAME = new RegExp(String.raw`^(.+?)(\.${FILE_STAMP})?(\.jsonl(?:\.gz)?)$`);
const SEGMENT = /^decisions\.\d{8}T/;
const USERS_FILE = /^(?:labels|memory|catalog)\./;
/** jevwire writes files of these names too, even into the same folder. Its records have no `v`. */
const SHARED_LOGS = ["decisions.1.jsonl", LOG_FILE];
const OWN_RECORD = /[{,]\s*"v":\s*\d/;

/**
 * Brings our files from the folders that uninstalling deletes into the data directory. A session of release 0.1 may
 * still be writing there, so this runs again at every turn. Gives a warning if something had to stay.
 */
export async function gatherData(env: NodeJS.ProcessEnv, now = Date.now()): Promise<string[]> {
  const directory = dataDirectory(env);
  const faults: unknown[] = [];
  try {
    const steps = formerDirectories(env).flatMap((former) => stepsFor(former, directory, now));
    if (steps.length === 0) return [];
    await withLock(join(directory, "move.lock"), (isHeld) => {
      for (const step of steps) {
        try {
          if (isHeld()) step();
        } catch (error) {
          // A file that is gone was taken by another mover, or rotated by an older session.
          if (errorCode(error) !== "ENOENT") faults.push(error);
        }
      }
    });
  } catch (error) {
    faults.push(error);
  }
  return faults
    .slice(0, 1)
    .map(
      (error) =>
        `Older data could not be moved to ${directory} (${(error as Error).message}). Until it is, uninstall only with --keep-data.`,
    );
}

function stepsFor(former: string, directory: string, now: number): (() => void)[] {
  const move = (path: string, into: string) => () => setAsideAndMove(path, into, basename(former), now);
  const texts = SHARED_LOGS.map((name) => ({ name, text: readIfPossible(join(former, name)) ?? "" }));
  const logs = texts
    .filter(({ text }) => OWN_RECORD.test(text))
    .map(({ name, text }) => {
      const lines = text.split("\n");
      const isShared = name !== LOG_FILE || lines.some((line) => /^\{.*\}\s*$/.test(line) && !OWN_RECORD.test(line));
      return isShared ? () => copyOwnRecords(lines, directory) : move(join(former, name), directory);
    });
  const options = join(former, OPTIONS_FILE);
  const hasRunHere = existsSync(options);
  // Labels beside jevwire's log stay with it.
  const isJevwires = !hasRunHere && logs.length === 0 && texts.some(({ text }) => text !== "");
  const isOurs = (name: string): boolean => SEGMENT.test(name) || (!isJevwires && USERS_FILE.test(name));
  const files = pathsIn(former, NAME).filter((path) => isOurs(basename(path)));
  return [
    ...pathsIn(sessionsDirectory(former), /\.(?:state|off)$/).map((path) => () => copySessionFile(path, directory)),
    ...pathsIn(join(former, "cassettes"), NAME).map((path) => move(path, join(directory, "cassettes"))),
    ...files.map((path) => move(path, directory)),
    ...logs,
    // `status` would go on showing these. An older session writes them anew with its next event.
    ...(hasRunHere ? [() => rmSync(options)] : []),
  ];
}

function pathsIn(folder: string, pattern: RegExp): string[] {
  return namesIn(folder)
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
}

/** Once the file has a stamp in its name, an older session starts a new one, just as after a rotation. */
function setAsideAndMove(path: string, into: string, origin: string, now: number): void {
  const [, stem, stamp = `.${fileStamp()}`, ending] = NAME.exec(basename(path)) ?? [];
  const setAside = join(dirname(path), `${stem}${stamp}${ending}`);
  if (setAside !== path) renameSync(path, setAside);
  mkdirSync(into, { recursive: true, mode: 0o700 });
  const spare = join(into, `${stem}${stamp}.${origin}${ending}`);
  moveFile(setAside, stem === "decisions" ? spare : join(into, `${stem}${ending}`), spare, now);
}

/** The copy is named after its first record, so that it grows with the shared file and outlasts its rotation. */
function copyOwnRecords(lines: string[], directory: string): void {
  const own = lines.filter((line) => OWN_RECORD.test(line));
  const name = hash("sha256", `${own[0]}`).slice(0, 12);
  const [path, text] = [join(directory, `decisions.${name}.jsonl`), `${own.join("\n")}\n`];
  if (!readIfPossible(path)?.startsWith(text)) replacePrivate(path, text, { flush: true });
}

/** An older session that is still running needs its state, and must stay off. So the original stays for its week. */
function copySessionFile(path: string, directory: string): void {
  const copy = join(sessionsDirectory(directory), basename(path));
  const { mtime } = statSync(path);
  if (!existsSync(copy) || statSync(copy).mtime < mtime) {
    replacePrivate(copy, readFileSync(path));
    utimesSync(copy, mtime, mtime);
  }
  removeIfOld(path);
}
