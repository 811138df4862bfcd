import { CLUSTERINGS, simulateComparisons } from "../support/simulated-teams.ts";

// The error rates of --compare, on other seeds than its tests use.

const SESSIONS = [
  [5, 5],
  [20, 20],
  [5, 40],
  [160, 160],
];
const percent = (share) => `${(100 * share).toFixed(1)}%`;

let seed = 70_000;
console.table(
  Object.keys(CLUSTERINGS).flatMap((clustering) =>
    SESSIONS.map((sessions) => ({
      clustering,
      sessions: sessions.join(" and "),
      "false alarms": percent(simulateComparisons({ seed: seed++, runs: 1000, sessions, clustering }).any),
      "three times the trips is found": percent(
        simulateComparisons({ seed: seed++, runs: 300, sessions, clustering, factor: 3 }).trips,
      ),
    })),
  ),
);
