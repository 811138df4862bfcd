import type { Settings } from "../options/settings.js";
import { type DecisionRecord } from "./record.js";
export type RecordStamp = Pick<DecisionRecord, "id" | "ts" | "seq">;
export type UnstampedRecord = Omit<DecisionRecord, "v" | keyof RecordStamp>;
/** What a check says of a record. The time, the place, masking, `privacy` and `observe` are added for it. */
export type Draft = Omit<UnstampedRecord, "check">;
/** The one way from a decision to a log line: its text is masked and cut, or left out under `privacy: digest`. */
export declare function finishRecord(fields: UnstampedRecord, stamp: RecordStamp, privacy: Settings["privacy"]): DecisionRecord;
/** Unique, though no secret. Loading `node:crypto` for it would slow every process that only logs a skip. */
export declare function newRecordId(): string;
