import { closeSync, fstatSync, rmSync, statSync, unlinkSync, writeSync } from "node:fs";
import { errorCode, openPrivate, readIfPossible } from "../files.ts";
import { unlessItFails } from "../unless-it-fails.ts";

/** A lock is held for well under a millisecond. Waits are on the monotonic clock, which cannot step back. */
const STALE_AFTER_MS = 1000;
const GIVE_UP_AFTER_MS = 2500;

interface Lock {
  /** False when this process stalled for so long that another has taken the lock away. */
  isHeld(): boolean;
  release(): void;
}

/** Runs `work` under the lock, with no turn of the event loop in between. Rejects when the lock cannot be had. */
export async function withLock<T>(path: string, work: (isHeld: () => boolean) => T): Promise<T> {
  const waits = new Map<string, number>();
  const waited = (reason: string): number => {
    const now = process.uptime() * 1000;
    if (!waits.has(reason)) waits.set(reason, now);
    return now - (waits.get(reason) ?? now);
  };
  const isStale = (lock: string): boolean => {
    const file = statSync(lock, { throwIfNoEntry: false });
    return file !== undefined && (ownerIsGone(lock) || waited(`${lock} ${file.ino} ${file.ctimeMs}`) > STALE_AFTER_MS);
  };

  for (;;) {
    const lock = tryLock(path);
    if (lock) return holding(lock, () => work(lock.isHeld));
    if (waited("in all") > GIVE_UP_AFTER_MS) throw new Error(`${path} stayed locked for ${GIVE_UP_AFTER_MS} ms`);
    if (isStale(path)) removeStale(path, isStale);
    await new Promise((resume) => setTimeout(resume, 1 + Math.random() * 4));
  }
}

/** Under a second lock, or a slower waiter would remove the fresh lock of a quicker one. */
function removeStale(path: string, isStale: (lock: string) => boolean): void {
  const remove = (lock: string): void => {
    if (isStale(lock)) rmSync(lock, { force: true, recursive: true });
  };
  const guard = tryLock(`${path}.break`);
  if (guard) holding(guard, () => remove(path));
  else remove(`${path}.break`);
}

function holding<T>(lock: Lock, work: () => T): T {
  try {
    return work();
  } finally {
    lock.release();
  }
}

function tryLock(path: string): Lock | undefined {
  let file: number;
  try {
    file = openPrivate(path, "wx");
  } catch (error) {
    if (errorCode(error) === "EEXIST" && (error as NodeJS.ErrnoException).syscall === "open") return undefined;
    throw error;
  }
  // On a full disk the lock still works. Only its owner is unknown.
  unlessItFails(() => writeSync(file, String(process.pid)));
  const isHeld = (): boolean => fstatSync(file).nlink > 0;
  const release = (): void => {
    // The work is done, and the next waiter removes a lock that stays behind.
    unlessItFails(() => isHeld() && unlinkSync(path));
    closeSync(file);
  };
  return { isHeld, release };
}

function ownerIsGone(path: string): boolean {
  const owner = Number(readIfPossible(path));
  try {
    if (owner > 0) process.kill(owner, 0);
    return false;
  } catch (error) {
    // An owner that ended well removed its lock first, and the file may be another's by now.
    return errorCode(error) === "ESRCH" && Number(readIfPossible(path)) === owner;
  }
}
