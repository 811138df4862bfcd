import { isObject } from "../json.ts";
import { CASSETTE_VERSION } from "./entry.ts";
import { LINE_SHAPES } from "./entry-shapes.ts";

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
