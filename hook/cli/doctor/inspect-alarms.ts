import { statSync } from "node:fs";
import { join, parse } from "node:path";
import { CRASH_TOPICS, JEV_TOPICS, SERVER_ALARM } from "../../hosts/alarm-wording.ts";
import { namesIn } from "../../log/find-data.ts";
import { Alarms } from "../../session/alarms.ts";
import { sessionsDirectory } from "../../session/session-path.ts";
import { type Finding, fail } from "./finding.ts";

/** A terminal can look at the settings and the disk itself, but only a session knows of these. */
const SESSION_TOPICS = [SERVER_ALARM.topic, JEV_TOPICS, CRASH_TOPICS];

/** What was still wrong when the latest session was last heard of. */
export function inspectAlarms(directory: string): Finding[] {
  const folder = sessionsDirectory(directory);
  const changedAt = (name: string): number => statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const [latest] = namesIn(folder)
    .filter((name) => /\.(?:state|alarms)$/.test(name))
    .sort((a, b) => changedAt(b) - changedAt(a));
  if (!latest) return [];
  return new Alarms(directory, parse(latest).name)
    .standing()
    .filter(({ topic }) => SESSION_TOPICS.some((start) => topic.startsWith(start)))
    .map(({ text }) => fail(`in the latest session: ${text}`));
}
