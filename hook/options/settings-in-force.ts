import { dataDirectory } from "../log/data-directory.ts";
import { loadOptions, type Options } from "./load-options.ts";
import { pluginOptionVariable } from "./option-values.ts";
import { readOptionsInForce } from "./options-in-force.ts";

/** The options that the hooks run with. Plugin options do not reach a terminal, so those come from the hooks' last note. */
export function optionsInForce(env: NodeJS.ProcessEnv): Options {
  const own = loadOptions(env);
  const noted = (readOptionsInForce(dataDirectory(env))?.options ?? []).filter(
    // The note holds no key, and an address that is exported here goes with the key that is exported here.
    ({ name, from }) =>
      from === "plugin option" && name !== "api_key" && !(name === "base_url" && own.origins.base_url),
  );
  const variables = noted.map(({ name, value }) => [pluginOptionVariable(name), String(value)]);
  return variables.length > 0 ? loadOptions({ ...Object.fromEntries(variables), ...env }) : own;
}
