import { CLUSTERINGS, simulateReports } from "../support/simulated-teams.ts";

// The outlier rule's error rates, on other seeds than its tests use.

const RUNS = { 4: 2000, 20: 1000, 200: 400 };
const percent = (share) => `${(100 * share).toFixed(1)}%`;

let seed = 50_000;
const rows = [];
for (const clustering of Object.keys(CLUSTERINGS)) {
  for (const uneven of [false, true]) {
    for (const [size, runs] of Object.entries(RUNS)) {
      const team = { sources: Number(size), clustering, uneven };
      const alike = simulateReports({ ...team, runs, seed: seed++ });
      const withOutlier = simulateReports({ ...team, runs: runs / 2, seed: seed++, factor: 5 });
      rows.push({
        ...team,
        "false alarms": percent(alike.anyone),
        found: percent(withOutlier.first),
        "interval holds": percent(withOutlier.covered),
      });
    }
  }
}
console.table(rows);
