import { basename, dirname, join, resolve, sep } from "node:path";
import { cleanName } from "../table/columns.ts";
import { STDIN } from "./log-file.ts";

const EXTENSIONS = /(\.(jsonl|ndjson|json|log|txt|gz|parquet))+$/i;

// Marginal names each ledger by the hash of its session, which names no person either.
const STOCK_NAME = /^(decisions(\.\d.*)?|jev-enator|jev-gate|ledger|[0-9a-f]{64}|)$/;
const STOCK_FOLDER = /^(jev(-.*)?|data|plugins|\.claude|logs?)$/;

/** What a path says of its owner: a name, and the folder in which that name stands. */
interface Claim {
  name: string;
  folder: string;
}

/** Whose log each file is, for the records that do not say. */
export function nameSources(paths: readonly string[]): string[] {
  const claims = claimsOf(paths);
  const foldersOf = new Map<string, Set<string>>();
  for (const { name, folder } of claims) foldersOf.set(name, (foldersOf.get(name) ?? new Set()).add(folder));
  const partsOf = new Map(Array.from(foldersOf, ([name, folders]) => [name, differingParts([...folders])]));
  const labelled = claims.map(({ name, folder }) => ({ name, label: partsOf.get(name)?.get(folder) || name }));
  const nameBehind = new Map(labelled.map(({ name, label }) => [label, name]));
  const shared = new Set(labelled.flatMap(({ name, label }) => (nameBehind.get(label) === name ? [] : label)));
  return labelled.map(({ name, label }) => (label !== name && shared.has(label) ? `${label}/${name}` : label));
}

function claimsOf(paths: readonly string[]): Claim[] {
  const files = paths.map((path) =>
    path === STDIN ? { name: "stdin", folder: "" } : claimOf(resolve(path).replace(EXTENSIONS, "")),
  );
  const isStock = ({ name }: Claim): boolean => STOCK_NAME.test(name);
  const owners = [...new Set(files.filter(isStock).map(({ folder }) => ownerOf(folder)))];
  return files.map((file) => {
    if (!isStock(file)) return file;
    const owner = ownerOf(file.folder);
    // A folder above all the logs tells nobody apart, and may bear an account's name.
    const isAboveAll = owners.every((other) => join(other, sep).startsWith(join(owner, sep)));
    return isAboveAll && owner !== file.folder ? { name: claimOf(file.folder).name, folder: owner } : claimOf(owner);
  });
}

const claimOf = (path: string): Claim => ({
  name: cleanName(basename(path)) || "root",
  folder: cleanName(dirname(path)),
});

const ownerOf = (folder: string): string => (STOCK_FOLDER.test(basename(folder)) ? ownerOf(dirname(folder)) : folder);

/** For each folder, the shortest stretch of its path that tells it from the others, after what they all share. */
function differingParts(folders: readonly string[]): Map<string, string> {
  const startsOf = (parts: string[]): string[] => parts.map((_, depth) => parts.slice(0, depth + 1).join(sep));
  const holders = new Map<string, number>();
  for (const start of folders.flatMap((folder) => startsOf(folder.split(sep)))) {
    holders.set(start, (holders.get(start) ?? 0) + 1);
  }
  return new Map(
    folders.map((folder) => {
      const parts = folder.split(sep);
      const counts = startsOf(parts).map((start) => holders.get(start));
      const [shared, unique] = [counts.lastIndexOf(folders.length) + 1, counts.indexOf(1) + 1];
      return [folder, parts.slice(shared, unique || undefined).join("/")];
    }),
  );
}
