import { accessSync, closeSync, constants, existsSync, fstatSync, fsyncSync, ftruncateSync } from "node:fs";
import { dirname } from "node:path";
import { openPrivate } from "../../hook/files.ts";
import { appendWhole } from "../../hook/log/append.ts";
import { InputError } from "../errors.ts";
import { formatLabelLine, type LabelLine } from "./label.ts";

/** The line is on the disk when this returns. */
export function appendLabel(path: string, line: LabelLine): void {
  const file = openPrivate(path, "a+");
  const { size } = fstatSync(file);
  try {
    appendWhole(file, [formatLabelLine(line)]);
    fsyncSync(file);
  } catch (error) {
    // A full disk may have taken a part of the line, which would be damage for good.
    if (fstatSync(file).size > size) ftruncateSync(file, size);
    throw new InputError(`The answer was not saved in ${path}: ${(error as Error).message}. Earlier ones are safe.`);
  } finally {
    closeSync(file);
  }
}

/** Fails before the first question, and leaves no empty file behind. */
export function requireWritable(path: string): void {
  try {
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw new InputError(`Labels cannot be saved in ${path} (${(error as Error).message}). Name a file with --labels.`);
  }
}
