import { InputError } from "../errors.ts";
import { Damage } from "./damage.ts";
import type { LogFile } from "./log-file.ts";

const unpack = (kind: string): string => `it is ${kind}. Unpack it, and name what comes out`;

/** Files that hold logs in a form that is not read, by their first bytes as Latin-1. */
const OTHER_FORMS: [start: RegExp, why: string][] = [
  [/^PK[\cC\cE]/, unpack("a zip archive")],
  [/^.{257}ustar(\0| {2}\0)/s, unpack("a tar archive")],
  [/^(7z\xbc\xaf|Rar!\cZ)/, unpack("a 7-Zip or RAR archive")],
  [/^(BZh\d|\xfd7zXZ|\(\xb5\/\xfd)/, unpack("compressed with bzip2, xz or zstd")],
  [
    /^(\xef\xbb\xbf)?\s*\{\r?\n[ \t]+"/,
    "it is indented JSON, and a log has one object on each line. Convert it with `jq -c .`",
  ],
  [
    /^(\xef\xbb\xbf)?\s*\[\s*\{/,
    "it is a JSON array, and a log has one object on each line. Convert it with `jq -c '.[]'`",
  ],
];

const HEAD_BYTES = 512;

/** Windows PowerShell writes UTF-16 on `>`, with one of these marks. */
const ENCODINGS = new Map([
  ["fffe", "utf-16le"],
  ["feff", "utf-16be"],
]);

/** A file's blocks as UTF-8. One in another form is an error if the user named it, and is otherwise left out. */
export async function* logText(file: LogFile, blocks: AsyncIterable<Buffer | Damage>): AsyncGenerator<Buffer | Damage> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let isFirst = true;
  for await (const block of blocks) {
    if (block instanceof Damage) {
      yield block;
      continue;
    }
    const encoding = isFirst && ENCODINGS.get(block.toString("hex", 0, 2));
    if (encoding) decoder = new TextDecoder(encoding);
    const text = decoder ? Buffer.from(decoder.decode(block, { stream: true })) : block;
    if (isFirst && isRefused(file, text.toString("latin1", 0, HEAD_BYTES))) return;
    isFirst = false;
    yield text;
  }
}

function isRefused(file: LogFile, head: string): boolean {
  const [, why] = OTHER_FORMS.find(([start]) => start.test(head)) ?? [];
  if (why === undefined) return false;
  if (file.named) throw new InputError(`${file.path} holds no usable record: ${why}.`);
  file.whyEmpty = why;
  file.ignored = 1;
  return true;
}
