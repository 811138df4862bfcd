const LONGEST_TEXT = 20_000;
const DELETES = /\b(?:remove-item|ri|rm|del|rd|rmdir|erase)\b/i;
const PATH = String.raw`('[^'\n]{0,260}'|"[^"\n]{0,260}"|[^\s;|(){}'"]{1,260})`;
const FLAG = "(?:-(?:Literal|Child)?Path )?";
const RESULT = String.raw`(?: -(?:Force|Recurse|Directory))*\)(?:\.(?:Path|FullName))?`;

const bare = (word: string): string => word.replace(/^["']|["']$/g, "");
const call = (names: string, paths = FLAG + PATH): RegExp =>
  new RegExp(String.raw`\$?\((?:${names}) ${paths}${RESULT}`, "gi");

/**
 * A script that deletes, with its path helpers, loops and variables replaced by the paths that they most likely give.
 * Nothing if that changes nothing.
 */
export function guessPowerShell(text: string): string | undefined {
  if (text.length > LONGEST_TEXT || !DELETES.test(text)) return undefined;
  const values = new Map<string, string>();
  const guess = text
    .replace(/=\s*((?:Resolve|Convert|Join|Split)-Path [^;\n]*|Get-(?:Child)?Item [^;|\n]*)(?=[;\n])/gi, "= ($1)")
    .replace(/\bforeach\s*\((\$\w+) in ([^;{\n]{1,600})\)\s*\{/gi, (_, name, list) =>
      /^[($"']/.test(list) ? `${name} = ${list};{` : `${name} = (${list});{`,
    )
    .replace(/\|\s*(?:ForEach-Object|foreach|%)\s*\{([^{}]{0,600})\}/gi, (block, body) =>
      /\$(?:_|PSItem)(?:\.FullName)?(?![\w.\\/])/i.test(body) ? `| ${body}` : block,
    )
    .replace(/\[Environment\]::GetFolderPath\(["']UserProfile["']\)/gi, "~")
    .replace(call("Resolve-Path|Convert-Path|Get-Item|gi"), "$1")
    .replace(call("Get-ChildItem|gci|ls|dir"), (_, path) => `"${bare(path)}/*"`)
    .replace(call("Split-Path", `(?:-Parent )?${FLAG}${PATH}(?: -Parent)?`), (_, path) => `"${bare(path)}/.."`)
    .replace(call("Join-Path", `${FLAG}${PATH} ${FLAG}${PATH}`), (_, path, child) => `"${bare(path)}/${bare(child)}"`)
    .replace(new RegExp(String.raw`\$(\w+)(?:\.FullName)?(?:\s*=\s*${PATH})?`, "g"), (whole, name, value) => {
      const known = values.get(name.toLowerCase());
      if (value === undefined) return known ?? whole;
      // Without spaces, the value reads the same inside a string and outside.
      values.set(name.toLowerCase(), bare(value).replaceAll(" ", "` "));
      return "";
    });
  return guess === text ? undefined : guess;
}
