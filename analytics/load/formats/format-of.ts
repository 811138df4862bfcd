import { Damage } from "../damage.ts";
import { jev } from "./jev.ts";
import { type Line, type LogFormat, NoDecision } from "./log-format.ts";
import { PEERS } from "./peers.ts";

const LABEL = new NoDecision("it holds labels. Give it with --labels");

/** Labels are kept beside the logs, so a shell's `*.jsonl` names them too. */
const labels: LogFormat = {
  name: "labels",
  recognises: (line) => line.label !== undefined && line.id !== undefined && line.decision === undefined,
  read: () => LABEL,
};

const CASSETTE = new NoDecision('it is a cassette. Give it to "jev-report replay", as a plain file');

const cassette: LogFormat = {
  name: "cassette",
  recognises: (line) => typeof line.cassette === "number",
  read: () => CASSETTE,
};

// The other tools also have a `decision` field here and there, so jevwire comes last.
const FORMATS = [cassette, labels, jev, ...PEERS.toReversed()];

/** Each line is recognised on its own, so logs that were joined into one file still load. */
export function formatOf(line: Line): LogFormat {
  for (const format of FORMATS) if (format.recognises(line)) return format;
  throw new Damage("a JSON object, but no record of jev, jevwire, jev-enator, jev-usher or Marginal");
}
