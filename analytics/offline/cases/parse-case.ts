import type { CaseField, CaseShape } from "../../../hook/checks/definition.ts";
import type { Check } from "../../../hook/checks/definitions.ts";
import { EVENT_DEPTH, nestsDeeperThan } from "../../../hook/claude-code/limits.ts";
import { isObject } from "../../../hook/json.ts";
import { clip } from "../../../hook/redact/clip.ts";
import { CASE_SHAPES, CASE_VERSION, type Case } from "./case.ts";
import { BadValue, COMMON_FIELDS, numberIn, SITUATION_FIELDS, wordIn } from "./case-fields.ts";

/** It never quotes a value, since the file may be a log that was named by mistake. */
export interface CaseFault {
  reason: string;
  /** A correct case of the same check, as a line. */
  example: string;
}

const [[USUAL_CHECK]] = [...CASE_SHAPES] as [[string, CaseShape]];

const FIELDS_OF = new Map([...CASE_SHAPES].map(([check, shape]) => [check, fieldsOf(shape)]));

function fieldsOf({ fields, optional = [] }: CaseShape) {
  const own = Object.entries(SITUATION_FIELDS).filter(([name]) => [...fields, ...optional].includes(name as CaseField));
  return {
    required: new Set(["id", ...fields, "expect"]),
    readers: new Map([...own.map(([name, { read }]) => [name, read] as const), ...Object.entries(COMMON_FIELDS)]),
  };
}

export function fault(reason: string, check = USUAL_CHECK): CaseFault {
  const fields = CASE_SHAPES.get(check)?.fields.map((name) => [name, SITUATION_FIELDS[name].example]) ?? [];
  const example = { case: CASE_VERSION, id: "my-case", check, ...Object.fromEntries(fields), expect: "fire" };
  return { reason, example: JSON.stringify(example) };
}

export function parseCase(line: string): Case | CaseFault {
  if (nestsDeeperThan(EVENT_DEPTH, line)) return fault(`it nests deeper than ${EVENT_DEPTH} levels`);
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return fault(
      "it is not one whole JSON object. Each case takes one line, with straight quotes and no comma after it",
    );
  }
  if (!isObject(value)) return fault("it is not a JSON object. Each case takes a line of its own, in no array");
  const { case: version, check: named, ...given } = value;
  const check = wordIn(named);
  const fields = FIELDS_OF.get(check);
  if (numberIn(version) > CASE_VERSION) {
    return fault(`"case" is ${numberIn(version)}, and this release reads version ${CASE_VERSION}. Update jev-report`);
  }
  if (numberIn(version) !== CASE_VERSION)
    return fault(`"case" must be ${CASE_VERSION}, the format's version`, fields && check);
  if (!fields) return fault(`"check" must be one of ${[...CASE_SHAPES.keys()].join(", ")}`);

  const stray = Object.keys(given).find((name) => !fields.readers.has(name) && !isBlank(given[name]));
  if (stray !== undefined) {
    const names = [...fields.readers.keys()].join(", ");
    return fault(`${JSON.stringify(clip(stray, 40))} is no field of a ${check} case, which takes ${names}`, check);
  }
  const read: Record<string, unknown> & { check: Check } = {
    check: check as Check,
    tool: CASE_SHAPES.get(check)?.tool,
  };
  for (const [name, reader] of fields.readers) {
    const isRequired = fields.required.has(name);
    if (isRequired && (given[name] ?? null) === null) return fault(`"${name}" is missing`, check);
    if (!isRequired && isBlank(given[name])) continue;
    try {
      read[name] = reader(given[name], read);
    } catch (error) {
      if (error instanceof BadValue) return fault(`"${name}" ${error.message}`, check);
      throw error;
    }
  }
  return read as unknown as Case;
}

/** A table that was saved as JSON has every column in every row. */
const isBlank = (value: unknown): boolean => (value ?? "") === "";
