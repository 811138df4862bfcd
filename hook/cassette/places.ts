import { homedir } from "node:os";
import { mapTextsAndNames } from "../redact/map-texts.ts";
import type { Machine } from "../rules/machine.ts";
import { type CassetteEntry, isEvent } from "./entry.ts";

export type Places = Pick<Machine, "home" | "projectRoot"> & Partial<Pick<Machine, "resolveLinks">>;

/** They are paths themselves, so that the rules can read them. */
const HOME = ["home", "USER"];
const PROJECT = [...HOME, "PROJECT"];

/** As in a path, in JSON, in a pattern and in a URL. */
const SEPARATOR = String.raw`(?<separator>\\{1,2}/?|/|%2[Ff]|%5[Cc])`;
const NAME_GOES_ON = String.raw`(?![\p{L}\p{N}_-]|\.[\p{L}\p{N}])`;
/** No text is cut to less than this without an ellipsis to show it. */
const SHORTEST_CHUNK = 1000;
const SHORTEST_PIECE = 3;

export const hasPlaceholder = (text: string): boolean => /home.{1,3}USER/.test(text);

/** A `jev_*` tool has no event to say where it is called. */
export function placesOfTools(): Places {
  return { home: homedir(), projectRoot: process.env.CLAUDE_PROJECT_DIR || process.cwd() };
}

/** Gives a function that puts placeholders for the home and the project into any plain data. Twice is as once. */
export function placeholdersFor({ home, projectRoot, resolveLinks }: Places): <T>(value: T) => T {
  const folders = [{ path: home, standIn: HOME }];
  if (projectRoot !== home) folders.push({ path: projectRoot, standIn: PROJECT });
  const targets = folders
    .map(({ path, standIn }) => ({ path: resolveLinks?.(path) ?? path, standIn: ["linked", ...standIn] }))
    .filter((target) => !folders.some(({ path }) => target.path.endsWith(path)));
  const known = [...folders, ...targets]
    .filter(({ path }) => namesIn(path).length > 0 && !hasPlaceholder(path))
    .sort((left, right) => right.path.length - left.path.length);
  if (known.length === 0) return (value) => value;
  const steps = [
    ...known.map(({ path, standIn }) => wholePaths(path, standIn)),
    ...known.map(({ path, standIn }) => slugs(path, standIn)),
    ...known.map(({ path, standIn }) => cutPaths(path, standIn)),
  ];
  return (value) => mapTextsAndNames(value, (text) => steps.reduce((changed, step) => step(changed), text));
}

/** For entries of any version. A tool call names no places, so it has those of the event before it. */
export function withPlaceholders(entries: readonly CassetteEntry[]): CassetteEntry[] {
  let places = entries.find(isEvent)?.machine;
  return entries.map((entry) => {
    if (isEvent(entry)) places = entry.machine;
    return places ? placeholdersFor(places)(entry) : entry;
  });
}

type Step = (text: string) => string;

/** A drive letter is no part of them, so `C:\Users\name` and `/c/Users/name` are found alike. */
function namesIn(path: string): string[] {
  return path
    .replace(/^[a-z]:/i, "")
    .split(/[/\\]/)
    .filter(Boolean);
}

function wholePaths(path: string, standIn: string[]): Step {
  const names = namesIn(path);
  // `/app` is the project in `cd /app`, but not in `src/app`.
  const start = names.length > 1 ? "" : String.raw`(?<![\p{L}\p{N}_.~}*-])`;
  const rest = names.map(patternOf).join(String.raw`\k<separator>`);
  const pattern = new RegExp(start + SEPARATOR + rest + NAME_GOES_ON, path.startsWith("/") ? "gu" : "giu");
  return (text) => text.replace(pattern, (_, separator: string) => separator + standIn.join(separator));
}

function patternOf(name: string): string {
  return name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", String.raw`(?:\\? |%20)`);
}

/** Claude Code names a project's folders after its path, with a dash for each character but letters and digits. */
function slugs(path: string, standIn: string[]): Step {
  const names = namesIn(path);
  const slug = `-${names.join("-").replace(/[^a-z\d]/gi, "-")}`;
  const pattern = new RegExp(String.raw`${names.length > 1 ? "" : "(?<=/)"}${slug}(?![a-z\d])`, "gi");
  return (text) => text.replace(pattern, `-${standIn.join("-")}`);
}

/** A cut that ran through the path has left its start or its end. */
function cutPaths(path: string, standIn: string[]): Step {
  const separator = path.startsWith("/") ? "/" : "\\";
  const whole = separator + standIn.join(separator);
  const lengths = Array.from({ length: path.length - SHORTEST_PIECE }, (_, index) => path.length - 1 - index);
  const [starts, ends] = [lengths.map((length) => path.slice(0, length)), lengths.map((length) => path.slice(-length))];
  return (text) => {
    const isChunk = text.length >= SHORTEST_CHUNK;
    if (!isChunk && !text.includes("…")) return text;
    const parts = text.split(/(\n\[…[^…\n]*…\]\n|…)/);
    const mended = parts.map((part, index) => {
      const end = isChunk || index > 0 ? ends.find((piece) => part.startsWith(piece)) : undefined;
      const rest = end ? whole + part.slice(end.length) : part;
      const start = isChunk || index < parts.length - 1 ? starts.find((piece) => rest.endsWith(piece)) : undefined;
      return start ? rest.slice(0, -start.length) + whole : rest;
    });
    return mended.join("");
  };
}
