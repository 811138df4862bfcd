import type { Settings } from "../options/settings.ts";
import { clip } from "../redact/clip.ts";
import { maskSecrets } from "../redact/mask.ts";
import { RELEASE } from "../release.ts";
import { FIELD_LIST } from "./fields.ts";
import { type DecisionRecord, LOG_VERSION } from "./record.ts";

export type RecordStamp = Pick<DecisionRecord, "id" | "ts" | "seq">;
export type UnstampedRecord = Omit<DecisionRecord, "v" | keyof RecordStamp>;

/** What a check says of a record. The time, the place, masking, `privacy` and `observe` are added for it. */
export type Draft = Omit<UnstampedRecord, "check">;

const TEXT_LIMITS = FIELD_LIST.flatMap(([name, { limit }]) => (limit === undefined ? [] : [{ name, limit }]));

/** The one way from a decision to a log line: its text is masked and cut, or left out under `privacy: digest`. */
export function finishRecord(
  fields: UnstampedRecord,
  stamp: RecordStamp,
  privacy: Settings["privacy"],
): DecisionRecord {
  const record: DecisionRecord & Record<string, unknown> = { v: LOG_VERSION, ...stamp, ...fields, release: RELEASE };
  for (const { name, limit } of TEXT_LIMITS) {
    const text = record[name];
    if (typeof text !== "string") continue;
    record[name as string] = privacy === "digest" ? undefined : clip(maskSecrets(text), limit);
  }
  return record;
}

/** Unique, though no secret. Loading `node:crypto` for it would slow every process that only logs a skip. */
export function newRecordId(): string {
  const part = (): string =>
    Math.floor(Math.random() * 2 ** 48)
      .toString(16)
      .padStart(12, "0");
  return part() + part();
}
