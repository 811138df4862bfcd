import type { Provenance } from "../../../hook/cassette/entry.ts";
import { recordedWorld } from "../../../hook/cassette/recorded-world.ts";
import type { CaseShape } from "../../../hook/checks/definition.ts";
import { CHECKS, type Check } from "../../../hook/checks/definitions.ts";
import type { Signals } from "../../../hook/checks/signals.ts";
import type { JsonObject } from "../../../hook/json.ts";
import type { PolicyChanges } from "../../../hook/options/policy-file.ts";
import type { Machine } from "../../../hook/rules/machine.ts";

export const CASE_VERSION = 1;

/** Every case happens here, whichever machine runs it. */
export const HOME = "/home/dev";
export const PROJECT = `${HOME}/project`;

export const machineAt = (cwd = PROJECT): Machine =>
  recordedWorld({ machine: { platform: "linux", home: HOME, projectRoot: PROJECT, cwd } }).machine;

export interface Step {
  tool: string;
  input: JsonObject;
  output?: string;
  exit?: number;
}

/** What happened. A check's definition says which of these its cases have. */
export interface Situation extends Partial<Step> {
  requests?: string[];
  cwd?: string;
  result?: string;
  steps?: Step[];
  message?: string;
}

/** Where a case's `signals` are from. */
interface Answerer {
  model?: string;
  from?: Provenance;
  /** A hash of what was asked. Scores that have one decide no other request. */
  request?: string;
}

/** One situation with its right outcome. docs/cases.md describes each field. */
export interface Case extends Situation {
  id: string;
  check: Check;
  expect: string;
  labelled_by?: string;
  signals?: Signals;
  answered?: Answerer;
  settings?: PolicyChanges;
}

export interface CaseInFile extends Case {
  path: string;
  line: number;
}

export const CASE_SHAPES = new Map<string, CaseShape>(
  CHECKS.flatMap(({ name, cases }) => (cases ? [[name, cases]] : [])),
);

export const shapeOf = (check: Check): CaseShape => CASE_SHAPES.get(check) as CaseShape;

export const expectationsOf = (check: Check): string[] => ["fire", "quiet", ...(shapeOf(check).expects ?? [])];
