import { jevEnator } from "./jev-enator.ts";
import { jevUsher } from "./jev-usher.ts";
import { jevwire } from "./jevwire.ts";
import type { Quirks } from "./log-format.ts";
import { marginal } from "./marginal.ts";

export const PEERS = [jevwire, jevEnator, jevUsher, marginal];

/** SQL for what a record's own tool says on this point, and `otherwise` where it says nothing. */
export function peerQuirk(point: keyof Quirks, otherwise = "false"): string {
  const cases = PEERS.flatMap(({ name, quirks }) => (quirks[point] ? `WHEN '${name}' THEN ${quirks[point]}` : []));
  return `coalesce(CASE imported_from ${cases.join(" ")} END, ${otherwise})`;
}

/** Release 0.1 logged the first hash for a call with no known prompt, which is asked only some of the same questions. */
export const OWN_WORDING = "if(questions = '65d3297918aa', '47181ebc01e6', questions)";

/** SQL for the name of a record's wording. Other tools log no hash of their questions. */
export const WORDING = `coalesce(${OWN_WORDING}, ${peerQuirk("wording", "imported_from")})`;
