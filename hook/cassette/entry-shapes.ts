import { GATE_MODES } from "../checks/gate/names.ts";
import { EVENT_NAMES, FIELD_KINDS } from "../claude-code/hook-event.ts";
import { ERROR_KINDS, type Question } from "../jev/decision-model.ts";
import { isObject } from "../json.ts";
import { DEFAULT_SETTINGS, PRIVACY_LEVELS } from "../options/settings.ts";
import { ACTIONS } from "../rules/user/rule.ts";
import { boolean, fields, list, number, oneOf, optional, type Shape, text } from "../session/shape.ts";
import { CASSETTE_VERSION, PLUGIN_PLACES, PROVENANCES } from "./entry.ts";

type Shapes = Record<string, Shape<unknown>>;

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
  fields({
    action: oneOf(...ACTIONS),
    ...eachOptional({ id: text, match: text, rule: text, in: text, reason: text, root: text }),
  }),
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
const LINE_SHAPES: Record<"wording" | "event" | "tool" | "defaults" | "rules", Shapes> = {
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

const LINE_KINDS = Object.entries(LINE_SHAPES).map(([mark, shapes]) => ({
  mark,
  shapes: Object.entries(shapes).map(([name, shape]) => ({ name, shape })),
}));

/** Why a parsed line is no usable line of a cassette, if it is not. */
export function faultOf(value: unknown): string | undefined {
  if (!isObject(value) || value.cassette === undefined) {
    return 'it is no line of a cassette, which starts with "cassette" and a version. Keep logs and cassettes in separate files.';
  }
  if (value.cassette !== 1 && value.cassette !== CASSETTE_VERSION) {
    const version = typeof value.cassette === "number" ? `version ${value.cassette}` : "a version that is no number";
    return `it has ${version}, and this release reads versions 1 and ${CASSETTE_VERSION}. Update jev-report.`;
  }
  const shapes = kindOf(value)?.shapes;
  if (!shapes) return 'it has no "event", "tool", "wording" or "defaults". Restore the file, or record again.';
  const bad = shapes.find(({ name, shape }) => !shape(value[name]))?.name;
  return bad && `its "${bad}" is missing or malformed. Restore the file, or record again.`;
}

export function kindOf(line: object): (typeof LINE_KINDS)[number] | undefined {
  return LINE_KINDS.find(({ mark }) => mark in line);
}
