import type { ListedCall } from "../../report/listed-calls.ts";
import { shellWord } from "../../report/shell-word.ts";
import { drawCommand } from "./draw-blocks.ts";
import { type Markup, markup } from "./markup.ts";

/** Decisions one by one, each under what became of it, and the command that explains one. */
export function drawCalls(calls: [call: ListedCall, outcome: string][], logArguments: string): Markup {
  const [first] = calls[0] ?? [];
  if (!first) return markup``;
  const items = calls.map(([{ id, time, source, tool, subject }, outcome]) => {
    const where = [time ?? "no time", source, tool].filter(Boolean).join(" · ");
    return markup`<li><p><span class="strong">${outcome}</span> <span class="dim">${where} · <code class="id">${id}</code></span></p>
      ${subject ? markup`<code class="subject">${subject}</code>` : ""}</li>`;
  });
  return markup`<ul class="items calls frame" tabindex="0" aria-label="Decisions">${items}</ul>
    <p class="dim">This explains the first one, and takes any other id too:</p>
    ${drawCommand(`jev-report why ${shellWord(first.id)} ${logArguments}`.trim())}`;
}
