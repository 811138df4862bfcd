import { setFlagsFromString } from "node:v8";

/** A run that spreads a fraction of a second over many small functions ends before inlining them has paid for itself. */
export function favourShortRun(): void {
  setFlagsFromString("--no-turbo-inlining");
}
