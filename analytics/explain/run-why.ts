import { optionsInForce } from "../../hook/options/settings-in-force.ts";
import { findLabels } from "../labels/find-labels.ts";
import type { Judgement } from "../labels/label.ts";
import { judgementsOf } from "../labels/load-labels.ts";
import type { Logs } from "../load/load-logs.ts";
import { warn } from "../output/present.ts";
import { type NextStep, nextSteps } from "./next-steps.ts";
import { type Explained, why, whyOf } from "./why.ts";

const USUAL_COUNT = 3;
const USUAL_OF_TRIP = 10;

export interface WhyQuery {
  count?: number;
  kinds: string[];
  ids: string[];
}

export interface Shown extends Explained {
  label?: Judgement;
  next_steps?: NextStep[];
}

/** `logWords` give another command the same logs. Without them, no step is offered. */
export async function runWhy(
  { table, input }: Logs,
  { count, kinds, ids }: WhyQuery,
  logWords?: string,
): Promise<Shown[]> {
  const records = ids.length > 0 ? [] : await why(table, count ?? USUAL_COUNT, kinds);
  for (const id of ids) records.push(...(await whyOf(table, id, count ?? USUAL_OF_TRIP)));
  const labels = await judgementsOf(
    table,
    findLabels(input),
    records.map(({ id }) => id),
    warn,
  );
  const { settings } = optionsInForce(process.env);
  const hasSteps = ({ decision, trip_id }: Explained): boolean => decision === "trip" || (ids.length > 0 && !trip_id);
  return records.map((record) => ({
    ...record,
    label: labels.get(record.id),
    next_steps: logWords !== undefined && hasSteps(record) ? nextSteps(record, logWords, settings) : undefined,
  }));
}
