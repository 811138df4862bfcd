import { sampleHash } from "../sample-hash.ts";

const HELD_OUT = 1 / 3;
/** Whole sessions that cannot make up this part of the labels would check nothing. */
const LEAST_HELD_OUT = 1 / 5;

export interface Split<Item> {
  by: "session" | "record";
  pickOn: Item[];
  heldOut: Item[];
}

/**
 * Sets about a third of the records aside, in whole sessions where it can, since one session's calls resemble each
 * other. The records come sorted by key. A session's sample hash is that of its first, because `redact` renames sessions.
 */
export function splitSessions<Item extends { key: string; session: string | null }>(
  records: readonly Item[],
): Split<Item> {
  const bySession = split(records, ({ key, session }) => (session === null ? key : `in ${session}`));
  const inSessions = records.some(({ session }) => session !== null);
  if (inSessions && bySession.heldOut.length >= LEAST_HELD_OUT * records.length) return { by: "session", ...bySession };
  return { by: "record", ...split(records, ({ key }) => key) };
}

function split<Item extends { key: string }>(
  records: readonly Item[],
  groupOf: (record: Item) => string,
): Omit<Split<Item>, "by"> {
  const groups = new Map<string, { hash: number; members: Item[] }>();
  for (const record of records) {
    const group = groups.get(groupOf(record)) ?? { hash: sampleHash("split", record.key), members: [] };
    groups.set(groupOf(record), group);
    group.members.push(record);
  }
  const heldOut = new Set<Item>();
  for (const { members } of [...groups.values()].sort((left, right) => left.hash - right.hash)) {
    const comesCloser = heldOut.size + members.length / 2 <= HELD_OUT * records.length;
    if (comesCloser) for (const member of members) heldOut.add(member);
  }
  return { pickOn: records.filter((one) => !heldOut.has(one)), heldOut: records.filter((one) => heldOut.has(one)) };
}
