import type { Reply } from "../claude-code/reply.ts";
import { replacePrivate } from "../files.ts";
import { compressSegments } from "../log/compress-segments.ts";
import { dataDirectory, originalsDirectory } from "../log/data-directory.ts";
import { describeIgnored } from "../options/describe-ignored.ts";
import type { Options } from "../options/load-options.ts";
import { describeOptions } from "../options/options-in-force.ts";
import { rememberedValues, rememberedValuesFile, repositoryValues } from "../options/repository-env.ts";
import { sessionsDirectory } from "../session/session-path.ts";
import { codeCacheDirectory } from "./code-cache.ts";
import { removeOldFiles } from "./remove-old-files.ts";

/** Tidies the data directory while no tool call waits, and warns of what would otherwise fail in silence. */
export function startSession(env: NodeJS.ProcessEnv, options: Options, diskError: unknown, unmoved: string[]): Reply {
  const directory = dataDirectory(env);
  const chores = [
    () => rememberRepositoryValues(env),
    () => removeOldFiles(sessionsDirectory(directory)),
    () => removeOldFiles(codeCacheDirectory(directory)),
    () => removeOldFiles(originalsDirectory(directory)),
    () => compressSegments(directory, Date.now()),
  ];
  for (const chore of chores) {
    try {
      chore();
    } catch {
      // Nothing is lost, and the next session tries again.
    }
  }
  const warnings = describeOptions(options).problems.map((problem) => `[jev] A setting was ignored: ${problem}.`);
  if (diskError) {
    const cause = (diskError as Error).message;
    warnings.push(`[jev] Decisions cannot be logged in ${directory} (${cause}). Fix that, or set JEV_DATA_DIR.`);
  }
  const ignored = describeIgnored(env).map((sentence) => `[jev] ${sentence}`);
  return { message: [...ignored, ...warnings.slice(-3), ...(diskError ? [] : unmoved)].join("\n") };
}

function rememberRepositoryValues(env: NodeJS.ProcessEnv): void {
  const values = [...rememberedValues(env), ...repositoryValues(env)].map(({ name, value }) => [name, value]);
  if (values.length > 0) replacePrivate(rememberedValuesFile(env), JSON.stringify({ env: Object.fromEntries(values) }));
}
