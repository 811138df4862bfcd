import { GATE_MODES } from "../checks/gate/names.ts";
import { EVENT_NAMES, FIELD_KINDS } from "../claude-code/hook-event.ts";
import type { Question } from "../jev/decision-model.ts";
import { ERROR_KINDS } from "../jev/decision-model.ts";
import { isObject } from "../json.ts";
import { DEFAULT_SETTINGS, PRIVACY_LEVELS } from "../options/settings.ts";
import { ACTIONS } from "../rules/user/rule.ts";
import { boolean, fields, list, number, oneOf, optional, type Shape, text } from "../session/shape.ts";
import { PLUGIN_PLACES, PROVENANCES } from "./entry.ts";

export type Shapes = Record<string, Shape<unknown>>;

const anything: Shape<unknown> = (_): _ is unknown => true;
const time: Shape<string> = (value): value is string =>
  text(value) && /(Z|[+-]\d\d:?\d\d)$/.test(value) && Date.parse(value) >= 0;
const upTo =
  (top: number) =>
  (value: unknown): value is number =>
    number(value) && Math.abs(value) <= top;
const wording: Shape<unknown> = (value) => text(value) || (typeof value === "object" && value !== null);

function map<T>(member: Shape<T>): Shape<Record<string, T>> {
  return (value): value is Record<string, T> => isObject(value) && Object.values(value).every(member);
}

/** Goes by the members that are there, which are few of those that may be. */
function someOf(shapes: Shapes): Shape<Record<string, unknown>> {
  const byName = new Map(Object.entries(shapes));
  return (value): value is Record<string, unknown> =>
    isObject(value) && Object.keys(value).every((name) => byName.get(name)?.(value[name]) ?? true);
}

function eachOptional(shapes: Shapes): Shapes {
  return Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, optional(shape)]));
}

const KINDS = { name: text, text, flag: boolean, object: isObject, list: Array.isArray, json: anything };
const eventFields = someOf(Object.fromEntries(Object.entries(FIELD_KINDS).map(([name, kind]) => [name, KINDS[kind]])));
const eventName = oneOf(...EVENT_NAMES);

const likeDefault = (usual: unknown): Shape<unknown> =>
  Array.isArray(usual) ? list(text) : text(usual) ? text : boolean;
const rules = list(
  fields({ action: oneOf(...ACTIONS), ...eachOptional({ id: text, match: text, rule: text, in: text, reason: text }) }),
);
const SETTINGS = {
  ...Object.fromEntries(Object.entries(DEFAULT_SETTINGS).map(([name, usual]) => [name, likeDefault(usual)])),
  gate: oneOf(...GATE_MODES),
  privacy: oneOf(...PRIVACY_LEVELS),
  bars: map(number),
  rules,
  project_rules: rules,
  wrappers: list(text),
};

const question = (value: unknown): value is Question =>
  isObject(value) &&
  (value.type === "noul" ||
    (value.type === "choice" && isObject(value.criteria)) ||
    (value.type === "score" && Array.isArray(value.criteria)));

const exchanges = optional(
  list(
    fields({
      source: oneOf(...PROVENANCES),
      request: fields({ model: text, state: wording, wording: text }),
      error: optional(fields({ kind: oneOf(...ERROR_KINDS), message: text })),
    }),
  ),
);

const YEAR_MS = 365 * 24 * 3600_000;
const step = fields({ op: oneOf("read", "write"), after: number, ms: upTo(100 * YEAR_MS) });
const steps = list(step);
const decision = fields({
  check: text,
  decision: text,
  ...eachOptional({ rule: text, channel: text, error_kind: text, marker_check: text, fingerprint: text }),
});

/** By the first of these fields that a line has. A field that is not named here is kept, and otherwise ignored. */
export const LINE_SHAPES: Record<"wording" | "event" | "tool" | "defaults" | "rules", Shapes> = {
  wording: { wording: text, questions: map(question) },
  event: {
    at: time,
    event: (value): value is unknown => eventFields(value) && eventName(value.hook_event_name),
    decisions: list(decision),
    reply: isObject,
    exchanges,
    settings: someOf(SETTINGS),
    defaults: text,
    machine: fields({
      ...{ platform: text, home: text, projectRoot: text, cwd: text },
      ...eachOptional({
        links: map(text),
        otherRoots: list(text),
        ...Object.fromEntries(PLUGIN_PLACES.map((place) => [place, text])),
      }),
    }),
    take: number,
    steps: (value): value is unknown => steps(value) && value.length > 0,
    ...eachOptional({ files: map(text), unwritable: list(text), beforeMasking: map(isObject), state: isObject }),
  },
  tool: { at: time, tool: text, exchanges, models: optional(list(fields({ name: text }))) },
  defaults: { defaults: text, settings: someOf(SETTINGS) },
  rules: { rules: text, settings: someOf(SETTINGS) },
};
