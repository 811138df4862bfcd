import { readdirSync } from "node:fs";

const SUFFIX = ".bench.ts";
const available = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : available;

const unknown = wanted.find((name) => !available.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${available.join(", ")}.`);
  process.exit(2);
}
for (const name of wanted) {
  console.log(`\n# ${name}`);
  await import(`./${name}${SUFFIX}`);
}
