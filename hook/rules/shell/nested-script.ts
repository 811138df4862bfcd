import type { Dialect } from "./script.ts";

const SHELL = /^(?:(?:ba|z|da|k|a|fi)?sh|su)$/;

/** The shell text that a program runs, from its arguments or its input. */
export function nestedScript(program: string, args: string[], input: string | undefined) {
  const script = (text: string | undefined, dialect: Dialect, harmless = false) =>
    text === undefined ? undefined : { text, dialect, harmless };
  if (program === "eval") return script(args.length > 0 ? args.join(" ") : input, "bash");
  if (program === "watch") return script(args.join(" ").replace(/^(?:-\S+ (?:[\d.]+ )?){0,8}/, ""), "bash");
  if (program === "git" && args[0] === "submodule" && args[1] === "foreach")
    return script(args.slice(args[2] === "--recursive" ? 3 : 2).join(" "), "bash");
  if (program === "trap") return script(args[0], "bash");
  if (/^(?:pwsh|powershell|cmd)$/i.test(program)) {
    const flag = args.findIndex((word) => /^(?:-c(?:ommand)?|\/\/?[ck])$/i.test(word));
    return script(flag < 0 ? input : args.slice(flag + 1).join(" "), "powershell");
  }
  if (!SHELL.test(program)) return undefined;
  if (onlyChecksSyntax(args)) return undefined;
  const flag = args.findIndex((word) => /^(?:-[a-z]*c[a-z]*|--command)$/.test(word));
  if (flag < 0)
    return args[0] === "-s" || args.every((word) => word.startsWith("-")) ? script(input, "bash") : undefined;
  const text = args.slice(flag + 1).find((word) => !word.startsWith("-"));
  return script(
    text,
    "bash",
    /^(?:ba|z|da)?sh$/.test(program) && args.length === 2 && /^-[celux]+$/.test(args[0] ?? ""),
  );
}

/** An option after the script is the script's own, and `+n` or `-i` makes the shell run it after all. */
function onlyChecksSyntax(args: string[]): boolean {
  const end = args.findIndex((word) => !/^[-+]/.test(word));
  const options = end < 0 ? args : args.slice(0, end);
  return options.some((word) => /^-[a-z]*n[a-z]*$/.test(word)) && !options.some((word) => /^\+|^-[a-z]*i/.test(word));
}
