import { isSecretFile, isSensitivePath } from "../sensitive-paths.ts";

/** Both a file that is there to hold secrets, and one such as a shell profile that often has some among the rest. */
export const mayHoldSecrets = (path: string): boolean => isSensitivePath(path) || isSecretFile(path);
