import { hasOption } from "../shell/usage.ts";

/**
 * Whether an option is given: as one of the `short` letters, alone or in a group, or by its long name. Git and the GNU
 * tools take any start of a long name that is not ambiguous. The part before `|` is the shortest such start.
 */
export function isGiven(args: readonly string[], long: string, short = ""): boolean {
  const [start = "", rest = ""] = long.split("|");
  const end = args.indexOf("--");
  return (end < 0 ? args : args.slice(0, end)).some((word) =>
    word.startsWith("--")
      ? word.startsWith(`--${start}`) && `--${start}${rest}`.startsWith(word)
      : /^-[a-zA-Z]+$/.test(word) && [...short].some((letter) => word.includes(letter)),
  );
}

export const isDryRun = (args: readonly string[], short = "n"): boolean =>
  isGiven(args, "dr|y-run", short) || hasOption(args, /^--dry-?run=(?!false|none)/);
