/** Prints each job's milliseconds for each input, and its ratio to the baseline, which is the first job. */
export function showRatios(timesByInput) {
  const [titles, columns] = [Object.keys(timesByInput), Object.values(timesByInput)];
  console.log(`| Milliseconds (of the baseline) | ${titles.join(" | ")} |\n|---|${"--:|".repeat(titles.length)}`);
  for (const name of Object.keys(columns[0])) {
    const cells = columns.map((times) => {
      const [baseline] = Object.values(times);
      return `${times[name].toFixed(0)} (${(times[name] / baseline).toFixed(2)})`;
    });
    console.log(`| ${name} | ${cells.join(" | ")} |`);
  }
}

/** `JEV_BENCH_SIZES=100,5000` takes the place of a benchmark's usual sizes. */
export const sizesOr = (...usual) => process.env.JEV_BENCH_SIZES?.split(",").map(Number) ?? usual;
