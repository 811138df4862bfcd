import { expect, test } from "vitest";
import { commandMasker } from "../../../analytics/redact/mask-command.ts";

const mask = commandMasker(["amy"]);

test.each([
  ["rm -rf /", "rm -rf /"],
  ["curl http://localhost:3000", "curl http://localhost:3000"],
  ["git clone git@example.com:a/b && npm i left-pad@1.3.0", "git clone git@example.com:a/b && npm i left-pad@1.3.0"],
  ["cat /Users/zed/a /mnt/c/Users/zed/b ~zed/c", "cat ~/a ~/b ~/c"],
  ['type "C:\\Users\\Zed Lee\\a.txt"', 'type "~\\a.txt"'],
  ["ls /data/home/zed", "ls /data/home/[REDACTED:account]"],
  ["ls ~/.claude/projects/-Users-zed-shop", "ls ~/.claude/projects/-Users-[REDACTED:account]-shop"],
  ["git switch Amy/dreamy", "git switch [REDACTED:account]/dreamy"],
  ["mail zed@example.com; ssh -p 22 zed@build", "mail [REDACTED:email]; ssh -p 22 [REDACTED:account]@build"],
  ["cat <<'EOF' > a\nprivate\nEOF\nrm b", "cat <<'EOF' > a\n[REDACTED:content]\nEOF\nrm b"],
  ["cat > a <<EOF\nprivate, and cut", "cat > a <<EOF\n[REDACTED:content]"],
  [
    "echo \"a > b\" c >> notes; printf 'x'|sudo tee f",
    "echo [REDACTED:content] >> notes; printf [REDACTED:content]|sudo tee f",
  ],
  ["echo a >&2; echo b 2>/dev/null; echo c; ls > d", "echo a >&2; echo b 2>/dev/null; echo c; ls > d"],
  [`psql postgres://app:${"pw".repeat(4)}@db/shop`, "psql postgres://[REDACTED:account]:[REDACTED:password]@db/shop"],
  ["rm a #JEV:INTENDED the user said so", "rm a"],
  ["rm a # jev:intended the user said so", "rm a"],
  [`echo ${["AK", "IA", "QX7Z"].join("")}`, "echo [REDACTED:aws-key]"],
  ["psql postgres://app:halfapass", "psql postgres://[REDACTED:account]:[REDACTED:password]"],
  ["deploy Zm9vYmFy… [truncated]", "deploy …"],
])("%s", (command, masked) => {
  expect(mask(command)).toBe(masked);
  expect(mask(masked)).toBe(masked);
});
