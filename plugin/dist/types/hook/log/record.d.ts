import type { FieldValues } from "./fields.js";
export declare const LOG_VERSION = 1;
type AlwaysLogged = "id" | "ts" | "check" | "decision";
/** One line of `decisions.jsonl`. docs/log.md describes each field. */
export type DecisionRecord = {
    v: typeof LOG_VERSION;
} & Required<Pick<FieldValues, AlwaysLogged>> & Omit<FieldValues, AlwaysLogged | "other_signals">;
export {};
