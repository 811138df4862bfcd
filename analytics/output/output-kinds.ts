import { openSync } from "node:fs";
import { startOf } from "../../hook/cassette/content-of.ts";
import { withFile } from "../../hook/files.ts";

export interface OutputKind {
  /** The option that names the file. */
  flag: string;
  /** Absent for a kind that never replaces a file. */
  replaces?: {
    /** Why this file is not of the kind, such as "is no cassette". It must judge by content. */
    objection(path: string): string | undefined;
    /** A name that the user might have meant. */
    example: string;
    /** The command reads the file too, so one that it cannot use is bad input and not wrong usage. */
    isRead?: boolean;
  };
  /** Made to be passed on, so a new file gets the usual permissions. Any other is its owner's alone. */
  isPublic?: boolean;
  makesFolders?: boolean;
}

export const isGzipped = (path: string): boolean => /\.gz$/i.test(path);

/** A redacted log or an export may be the last copy of its records. */
export const NEW_FILE: OutputKind = { flag: "-o" };

export const PAGE: OutputKind = {
  flag: "--html",
  replaces: {
    objection: unlessItStarts(
      /^<!doctype html>[\s\S]*<title>Jev (?:calibration report|backtest)</,
      "is no page of jev-report",
    ),
    example: "report.html",
  },
  isPublic: true,
};

export const JUNIT: OutputKind = {
  flag: "--junit",
  replaces: {
    objection: unlessItStarts(/^<\?xml[^>]*>\s*<testsuites name="jev-report /, "is no JUnit file of jev-report"),
    example: "replay.xml",
  },
  isPublic: true,
  makesFolders: true,
};

function unlessItStarts(start: RegExp, objection: string): (path: string) => string | undefined {
  return (path) => {
    const text = new TextDecoder().decode(withFile(openSync(path, "r"), startOf));
    // `mktemp` leaves an empty file to be filled. An empty log is still in use.
    const isPlaceholder = text === "" && !/\.(jsonl|ndjson|gz|parquet)$/i.test(path);
    return isPlaceholder || start.test(text) ? undefined : objection;
  };
}
