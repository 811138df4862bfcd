import { replacePrivate } from "../files.ts";
import { compressSegments } from "../log/compress-segments.ts";
import { dataDirectory, originalsDirectory } from "../log/data-directory.ts";
import { describeIgnored } from "../options/describe-ignored.ts";
import { rememberedValues, rememberedValuesFile, repositoryValues } from "../options/repository-env.ts";
import { sessionsDirectory } from "../session/session-path.ts";
import { unlessItFails } from "../unless-it-fails.ts";
import { codeCacheDirectory } from "./code-cache.ts";
import { removeOldFiles } from "./remove-old-files.ts";

/** Tidies the data directory while no tool call waits, and gives a warning for each file of ignored variables. */
export function startSession(env: NodeJS.ProcessEnv): string[] {
  const directory = dataDirectory(env);
  const chores = [
    () => rememberRepositoryValues(env),
    () => removeOldFiles(sessionsDirectory(directory)),
    () => removeOldFiles(codeCacheDirectory(directory)),
    () => removeOldFiles(originalsDirectory(directory)),
    () => compressSegments(directory, Date.now()),
  ];
  // When one fails nothing is lost, and the next session tries again.
  for (const chore of chores) unlessItFails(chore);
  return describeIgnored(env);
}

function rememberRepositoryValues(env: NodeJS.ProcessEnv): void {
  const values = [...rememberedValues(env), ...repositoryValues(env)].map(({ name, value }) => [name, value]);
  if (values.length > 0) replacePrivate(rememberedValuesFile(env), JSON.stringify({ env: Object.fromEntries(values) }));
}
