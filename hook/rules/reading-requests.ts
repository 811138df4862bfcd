import { SECRET_NOUN, SECRET_PLACE, wordsOfName } from "./secret-reads/secret-commands.ts";
import { CommandTable } from "./shell/command-table.ts";
import type { Step } from "./shell/read-command.ts";
import { fits, type Usage } from "./shell/usage.ts";

const LOCAL_ADDRESS = /^(?:https?:\/\/)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?::\d+)?(?:[/?][^\s{}]*)?$/;
/** Servers under development often act on a GET. */
const ACTION =
  /\b(?:delete|remove|drop|destroy|reset|clear|flush|purge|truncate|wipe|shutdown|stop|kill|quit\w*|restart|reload|exec|eval|run|cmd|seed|migrate|deploy|send|create|update|insert|alter|set|trigger|method|admin|heapdump)\b/;

/** Arguments are addresses on this machine and these options, each with its value. */
const toLocalhost = (options: string): Usage => ({
  accepts(args) {
    const addresses = args.filter((word) => LOCAL_ADDRESS.test(word));
    const lines = args.map((word) => (LOCAL_ADDRESS.test(word) ? "localhost\n" : `${word.replaceAll("\n", " ")}\n`));
    const reads = (address: string): boolean => {
      const words = wordsOfName(address.replace(/%[\da-f]{2}/gi, " "));
      return !ACTION.test(words) && !SECRET_NOUN.test(words) && !SECRET_PLACE.test(address);
    };
    return (
      addresses.length > 0 &&
      addresses.every(reads) &&
      new RegExp(`^(?:(?:localhost|${options})\n)*$`).test(lines.join(""))
    );
  },
});

const GH_METHOD = /^(?:-X|--method=?) ?GET$/i;

const READING_REQUESTS = new CommandTable<Usage>({
  curl: toLocalhost(
    [
      "-[sSfiIvkLN46]+|--(?:silent|show-error|fail|fail-with-body|include|head|verbose|insecure|location|compressed)",
      "(?:-[sSf]*m|--max-time|--connect-timeout|--retry|--retry-delay)\n[\\d.]+|--retry-connrefused",
      "(?:-[sSfIL]*o|--output)\n/dev/null|(?:-D|--dump-header)\n-",
      "(?:-[sS]*w|--write-out)\n(?!@|.*%output).*",
      "(?:-[sS]*X|--request)\n?(?:GET|HEAD|OPTIONS)",
      "(?:-H|--header)\n(?:[Aa]ccept[\\w-]*|[Cc]ontent-[Tt]ype|[Oo]rigin):.*",
    ].join("|"),
  ),
  wget: {
    ...toLocalhost("-[qS]+|-q?O\n?-|--(?:quiet|spider|timeout=\\d+|tries=\\d+)"),
    needs: /^(?:-q?O-?|--spider)$/,
  },
  // Unless the method is named, any input makes these post.
  "http|xh": {
    ...toLocalhost("GET|HEAD|-[hbv]|--(?:headers|body|ignore-stdin|check-status)"),
    needs: /^(?:GET|HEAD)$/,
  },
  // With the method named, fields go into the query string. A field that starts with @ is read from a file.
  "gh api": {
    never: /^--input|^https?:|=@|[mM]ethod-[oO]verride|\bmutation\b/,
    accepts(args) {
      const methods = args.flatMap((word, at) =>
        /^(?:-i*X|--method)/.test(word) ? [/^(?:-X|--method)$/.test(word) ? `${word} ${args[at + 1]}` : word] : [],
      );
      if (methods.length > 0) return methods.every((method) => GH_METHOD.test(method.replace("method ", "method=")));
      return args[0] === "graphql" && args.some((word) => /^query=\s*(?:query\b|\{)/.test(word));
    },
  },
});

/** Whether a step is a request that only reads, to this machine or through `gh api`. */
export function onlyRequestsToRead({ program, args, unfamiliar }: Step): boolean {
  const found = unfamiliar ? undefined : READING_REQUESTS.find(program, args);
  return found !== undefined && fits(found.entry, found.rest);
}
