import { existsSync } from "node:fs";
import { isEvent } from "../../../hook/cassette/entry.ts";
import { type Cassette, CassetteError, readCassette } from "../../../hook/cassette/read-cassette.ts";
import { InputError } from "../../errors.ts";
import { warn } from "../../output/present.ts";

/** A cassette with something in it. */
export function openCassette(path: string, needs: "event" | "entry"): Cassette {
  if (!existsSync(path)) throw new InputError(`${path} does not exist.`);
  let cassette: Cassette;
  try {
    cassette = readCassette(path);
  } catch (error) {
    throw error instanceof CassetteError ? new InputError(error.message) : error;
  }
  if (needs === "event" ? cassette.entries.some(isEvent) : cassette.entries.length > 0) return cassette;
  const holds = cassette.entries.length > 0 ? "holds tool calls but no hook event" : "is an empty cassette";
  throw new InputError(
    `${path} ${holds}, so it proves nothing. Record a session with JEV_RECORD=<file>, or delete it.`,
  );
}

export function warnOfTornLine(path: string, line: number | undefined): void {
  if (line) warn(`${path}:${line}: the last line is cut short, and was left out.`);
}
