import { maskOf } from "./token-shapes.ts";

const EDGE = /-----(?:BEGIN|END) [A-Z\d ]{1,40}-----/;
const GAP = String.raw`(?:\s|\\[nr]){1,40}`;
const BASE64 = String.raw`[A-Za-z\d+/=]`;
const END = "-----END [A-Z\\d ]{1,40}-----";
const HEADER = String.raw`(?:Proc-Type|DEK-Info|Version): [\w,.-]{1,80}`;

// Only lines that look like a key's are taken, so a block with no end cannot swallow the commands after it.
const BLOCK = new RegExp(
  `-----BEGIN ([A-Z\\d ]{1,40})-----(?:${GAP}${HEADER}){0,3}(?:(?:${GAP})?${BASE64}{16,}){0,2000}` +
    `(?:(?:${GAP}${BASE64}{1,15}){0,2}(?:${GAP})?${END}|${GAP}(?=[a-z]{0,14}[A-Z\\d])${BASE64}{1,15}$)?`,
  "g",
);

/** Masks PEM blocks: whole, cut off at either end, or broken up by quotes, comment signs or line numbers. */
export function maskPemBlocks(text: string): string {
  if (!text.includes("-----") || !EDGE.test(text)) return text;
  const maskFor = (label: string) => maskOf(label.includes("PRIVATE") ? "private-key" : "pem");
  const strayLine = maskFor(text);
  return text
    .replace(BLOCK, (_, label) => maskFor(label))
    .replace(/(?<![A-Za-z\d+/\\])[A-Za-z\d+/]{2,}=*|(?<=\\n)[A-Za-z\d+/]{2,}=*/g, (run) =>
      isKeyMaterial(run) ? strayLine : run,
    );
}

function isKeyMaterial(run: string): boolean {
  if (run.length % 4 === 0 && run.endsWith("==")) return true;
  const capitals = run.replace(/[^A-Z]/g, "").length;
  return run.length >= 20 && capitals > run.length / 5 && /[a-z]/.test(run);
}
