import { spawnSync } from "node:child_process";

export const median = (values) => values.toSorted((a, b) => a - b)[Math.ceil(values.length / 2) - 1];

/**
 * Runs Node with these arguments to its end. A failed run would be a fast one, so it throws. The environment is empty
 * unless given, since a variable such as NODE_EXTRA_CA_CERTS can double the time that Node takes to start.
 */
export function runNode(args, options = {}) {
  const result = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 30, env: {}, ...options });
  if (result.status !== 0) throw new Error(`node ${args.join(" ")} ended with ${result.status}: ${result.stderr}`);
  return result;
}

/** Median milliseconds of each job. The jobs take turns, so that a busy machine slows them all alike. */
export async function race(jobs, rounds) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      const start = performance.now();
      await job();
      times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

/** Prints one figure against its goal. A miss makes `npm run bench` exit 1. */
export function showFigure(label, value, goal, unit) {
  const met = value <= goal;
  if (!met) process.exitCode = 1;
  console.log(`${met ? "met   " : "MISSED"} ${label}: ${value.toFixed(2)} ${unit} (goal: at most ${goal})`);
}
