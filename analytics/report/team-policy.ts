import { countsOf } from "./counts.ts";

/** What one source's hooks last ran with. */
export interface Setup {
  /** The gate's. Null when it judged no call. */
  mode: string | null;
  observe: boolean;
  /** Whether its latest call that needed a judgment found no key. */
  no_key: boolean;
  /** Those of the checks that judged something. */
  thresholds: Record<string, number>;
  /** Null for release 0.1, which did not log it. */
  release: string | null;
  last_seen: string | null;
  off_policy: Departure[];
}

export interface Departure {
  /** A key of the policy file. */
  setting: string;
  value: string | number;
  team: string | number;
}

/** The part of a policy file that a log can be held against. */
export interface TeamPolicy {
  gate?: string;
  bars: Record<string, number | undefined>;
}

const settingsOf = ({ mode, thresholds }: Setup): [string, string | number][] =>
  Object.entries({ ...(mode !== null && { gate: mode }), ...thresholds });

/** The team's value of a setting is that of `policy`, or else the one that more than half of the sources have. */
export function departures(team: readonly Setup[], policy?: TeamPolicy): (setup: Setup) => Departure[] {
  const values = new Map<string, (string | number)[]>();
  for (const [setting, value] of team.flatMap(settingsOf)) {
    if (!values.has(setting)) values.set(setting, []);
    if (value !== "off") values.get(setting)?.push(value);
  }
  const expected = new Map(
    Array.from(values, ([setting, used]) => {
      const counts = countsOf(used.map((value) => [String(value), 1]));
      const usual = used.find((value) => (counts[value] as number) > used.length / 2);
      return [setting, (setting === "gate" ? policy?.gate : policy?.bars[setting]) ?? usual];
    }),
  );
  return (setup) =>
    settingsOf(setup).flatMap(([setting, value]) => {
      const wanted = expected.get(setting) ?? value;
      return wanted === value ? [] : { setting, value, team: wanted };
    });
}

const versionOf = ({ release }: Setup): string => release?.split("+")[0] ?? "0.1";

/** The sources whose version is older than another's. Builds of one version have no order. */
export function behind(setups: Record<string, Setup>): { newest: string | undefined; sources: string[] } {
  const known = Object.entries(setups).filter(([, setup]) => /^[\d.]+$/.test(versionOf(setup)));
  const versions = [...new Set(known.map(([, setup]) => versionOf(setup)))];
  const newest = versions.sort((left, right) => left.localeCompare(right, "en", { numeric: true })).at(-1);
  return { newest, sources: known.flatMap(([source, setup]) => (versionOf(setup) === newest ? [] : source)) };
}
