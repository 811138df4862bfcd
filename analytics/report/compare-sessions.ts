import { errorFunction } from "simple-statistics";
import { sumOf } from "./counts.ts";

/** How often something happened in a session, and how much occasion there was for it, such as the session's calls. */
export interface Tally {
  count: number;
  exposure: number;
}

export interface Comparison {
  /** The chance that, were all groups alike, any of them would stand this far above the rest. */
  pValue: number;
  /** The count that the other groups' rate would give this one. Null when either side had no exposure. */
  expected: number | null;
}

/** A p-value up to this is beyond chance. Divide it among several figures that are compared at once. */
export const FALSE_ALARM_RATE = 0.05;

/** A low cap sees through bursts, and a high one keeps the evidence where all sessions vary. Each is tried. */
const CAPS = [1, 2, 4];
/** Set by simulation. It pays for trying each cap, and for a tail that is too light where trips come in bursts. */
const SAFETY_FACTOR = 3;
const FEWEST_SESSIONS = 3;
const FITTING_ROUNDS = 6;

/**
 * Asks of each group whether its rate is higher than that of the others, with the session as the unit. For two groups,
 * such as two periods, that is the two-sided test of a change. A group needs events in three sessions to stand out.
 */
export function compareSessions(groups: readonly Tally[][]): Comparison[] {
  const exposed = groups.map((sessions) => sessions.filter(({ exposure }) => exposure > 0));
  const all = total(exposed.flat());
  const chances = CAPS.map((times) =>
    chancesOfExcess(exposed.map((sessions) => sessions.map((each) => cap(each, (times * all.count) / all.exposure)))),
  );
  const tests = exposed.filter((sessions) => sessions.length > 0).length;
  return exposed.map((sessions, place) => {
    if (tests < 2 || sessions.length === 0) return { pValue: 1, expected: null };
    const own = total(sessions);
    const others = less(all, own);
    const isRepeated = sessions.filter(({ count }) => count > 0).length >= FEWEST_SESSIONS;
    const chance = isRepeated ? Math.min(...chances.map((byGroup) => byGroup[place] as number)) : 1;
    return {
      pValue: Math.min(1, chance * tests * SAFETY_FACTOR),
      expected: (own.exposure * others.count) / others.exposure,
    };
  });
}

function chancesOfExcess(groups: readonly Tally[][]): number[] {
  const model = fit(groups.flat());
  const weighed = groups.map((sessions) => weighedTotal(sessions, model));
  const all = total(weighed);
  return weighed.map((own) => chanceOfExcess(own, less(all, own)));
}

/** The variance of the sessions' own rates over the square of their mean: 0 when events come one by one. */
export const clusteringOf = (sessions: readonly Tally[]): number =>
  fit(sessions.filter(({ exposure }) => exposure > 0)).clustering;

/** One bad session can be worse than any model allows. It would convict its own group, and drown out a real excess. */
function cap({ count, exposure }: Tally, rate: number): Tally {
  return { count: Math.min(count, rate * exposure + 1), exposure };
}

/** A session whose expected count is `mean` has the variance `mean + clustering × mean²`. */
interface Model {
  rate: number;
  clustering: number;
}

/** Breslow's moment fit, as if all groups were alike. A real difference then passes for clustering, which is the safe side. */
function fit(sessions: readonly Tally[]): Model {
  const model = { rate: 0, clustering: 0 };
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    const { count, exposure } = weighedTotal(sessions, model);
    if (count === 0 || sessions.length < 2) break;
    model.rate = count / exposure;
    let [surplus, perClustering] = [0, 0];
    for (const session of sessions) {
      const mean = model.rate * session.exposure;
      const weight = weightOf(session, model);
      const freedom = 1 - (weight * session.exposure) / exposure;
      surplus += weight ** 2 * ((session.count - mean) ** 2 - freedom * mean);
      perClustering += weight ** 2 * freedom * mean ** 2;
    }
    model.clustering = Math.max(0, surplus / perClustering);
  }
  return model;
}

const weightOf = ({ exposure }: Tally, { rate, clustering }: Model): number => 1 / (1 + clustering * rate * exposure);

/** Shrinks each session to the independent events that it is worth, so that a long one cannot outvote the rest. */
function weighedTotal(sessions: readonly Tally[], model: Model): Tally {
  return {
    count: sumOf(sessions, (session) => weightOf(session, model) * session.count),
    exposure: sumOf(sessions, (session) => weightOf(session, model) * session.exposure),
  };
}

/** The one-sided likelihood-ratio test of two Poisson rates. */
function chanceOfExcess(own: Tally, others: Tally): number {
  const rate = (own.count + others.count) / (own.exposure + others.exposure);
  if (own.count <= rate * own.exposure) return 1;
  const logRatio = sumOf([own, others], ({ count, exposure }) =>
    count > 0 ? count * Math.log(count / (rate * exposure)) : 0,
  );
  return (1 - errorFunction(Math.sqrt(Math.max(0, logRatio)))) / 2;
}

function total(tallies: readonly Tally[]): Tally {
  return { count: sumOf(tallies, ({ count }) => count), exposure: sumOf(tallies, ({ exposure }) => exposure) };
}

function less(whole: Tally, part: Tally): Tally {
  return { count: whole.count - part.count, exposure: whole.exposure - part.exposure };
}
