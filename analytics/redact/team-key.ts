import { hash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { InputError } from "../errors.ts";

const FEWEST_BYTES = 32;
const MOST_MEGABYTES = 100;
const HOW_TO_MAKE = 'Make one with "openssl rand -hex 32 > team.key".';

/** What counts of a team's key file. An editor or Git may change its line ends and the white space around it. */
export function readTeamSecret(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`There is no team key at ${path}. ${HOW_TO_MAKE}`);
  if (!(stats.isFile() || stats.isFIFO()) || stats.size > MOST_MEGABYTES * 1e6) {
    throw new InputError(`${path} cannot be a team key, which is a file of at most ${MOST_MEGABYTES} MB.`);
  }
  const bytes = readFileSync(path, "latin1");
  const secret = bytes
    .replace(/^\xef\xbb\xbf/, "")
    .replace(/\r\n?/g, "\n")
    .trim();
  if (bytes.length >= FEWEST_BYTES && secret !== "") return secret;
  const flaw = secret === "" ? "is blank" : `has only ${bytes.length}`;
  throw new InputError(`A team key needs ${FEWEST_BYTES} bytes or more, and ${path} ${flaw}. ${HOW_TO_MAKE}`);
}

export const teamKeyOf = (secret: string): string => hash("sha256", `team key:${secret}`);
