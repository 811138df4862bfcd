import type { ListedCall } from "../../report/listed-calls.ts";
import { type Markup, markup } from "./markup.ts";

/** Decisions one by one, each under what became of it, and the command that explains one. */
export function drawCalls(calls: [call: ListedCall, outcome: string][], logArguments: string): Markup {
  if (calls.length === 0) return markup``;
  const items = calls.map(([{ id, time, source, tool, subject }, outcome]) => {
    const where = [time ?? "no time", source, tool].filter(Boolean).join(" · ");
    return markup`<li><p><span class="strong">${outcome}</span> <span class="dim">${where} · <code class="id">${id}</code></span></p>
      ${subject ? markup`<code class="subject">${subject}</code>` : ""}</li>`;
  });
  return markup`<ul class="items calls">${items}</ul>
    <p class="dim">For the scores and reasons of one, put its id here:</p>
    <code class="command">${`jev-report why ID ${logArguments}`.trim()}</code>`;
}
