import fc from "fast-check";
import { expect, test } from "vitest";
import { sidecarOf, splitMarker } from "../../../../hook/rules/shell/marker.ts";

test.each([
  ["touch a # jev:intended it's what was asked", "touch a", "it's what was asked"],
  ["touch a # jev:intended as asked\n\n", "touch a", "as asked"],
  ["cd b\r\ntouch a  #jev:intended: as asked\r\n", "cd b\ntouch a", "as asked"],
  ["touch a;# jev:intended as asked", "touch a;", "as asked"],
  ["touch a # note # jev:intended as asked", "touch a # note", "as asked"],
  ["cat <<E\nbody\nE\n# jev:intended as asked", "cat <<E\nbody\nE", "as asked"],
  ["echo '# jev:intended no' # jev:intended yes", "echo '# jev:intended no'", "yes"],
  ["echo $(date) `date` # jev:intended as asked", "echo $(date) `date`", "as asked"],
  ["touch a # jev:intended", "touch a", ""],
])("%j has a marker", (text, command, reason) => expect(splitMarker(text)).toEqual({ command, reason }));

test.each([
  "echo 'a # jev:intended as asked'",
  'echo "a\n# jev:intended as asked"',
  'echo "unclosed # jev:intended as asked',
  "echo a# jev:intended as asked",
  "echo \\# jev:intended as asked",
  "cat <<E\n# jev:intended as asked",
  "# jev:intended as asked\ntouch a",
  "touch a # jev:intendedly",
])("%j has none", (command) => expect(splitMarker(command)).toEqual({ command }));

test("PowerShell strings end by PowerShell's rules", () => {
  expect(splitMarker('ls "C:\\" # jev:intended as asked', "powershell")).toEqual({
    command: 'ls "C:\\"',
    reason: "as asked",
  });
  expect(splitMarker('ls "a`" # jev:intended as asked"', "powershell").reason).toBeUndefined();
});

test("a sidecar is a marker that names a trip, on a command that does nothing", () => {
  const read = (text) => sidecarOf(splitMarker(text));
  expect(read("true # jev:intended t-0123abcd: as asked\n")).toEqual({ tripId: "t-0123abcd", reason: "as asked" });
  expect(read("true; touch a # jev:intended t-0123abcd: as asked")).toBeUndefined();
  expect(read("true # jev:intended as asked")).toBeUndefined();
});

test("any one-line reason comes back, and leaves the command as it was", () => {
  const commands = fc.constantFrom(
    "ls",
    "a | b && c &",
    "echo \"#\" '#'",
    "if a; then b; fi",
    "x=$(a #b\n)",
    "(a) > f",
  );
  fc.assert(
    fc.property(commands, fc.string(), fc.constantFrom("", "\n", "\r\n"), (command, reason, end) => {
      expect(splitMarker(`${command} # jev:intended ${reason}${end}`)).toEqual({ command, reason: reason.trim() });
    }),
    { numRuns: 500 },
  );
});

test("quoted text is never a marker", () => {
  fc.assert(
    fc.property(fc.string(), fc.string(), (before, after) => {
      const quoted = `${before} # jev:intended ${after}`.replaceAll("'", `'\\''`);
      expect(splitMarker(`echo '${quoted}'`).reason).toBeUndefined();
    }),
    { numRuns: 500 },
  );
});
