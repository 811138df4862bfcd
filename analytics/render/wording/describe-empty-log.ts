import type { Report } from "../../report/report.ts";
import type { Block } from "../document.ts";
import { paragraph } from "../facts.ts";
import { describeLeftOut } from "./describe-overview.ts";

export function describeEmptyLog({ input }: Report): Block[] {
  const leftOut = describeLeftOut(input).join("; ");
  if (input.filtered > 0) {
    return [
      paragraph(
        `No record is left to count: ${leftOut}. Widen or drop --since, --until, --source, --project or --model.`,
      ),
    ];
  }
  return [
    paragraph(
      `There are no decisions to report yet${leftOut && ` (${leftOut})`}. ` +
        "The jev plugin logs them while Claude Code works. Install it, and come back after a session:",
    ),
    {
      kind: "commands",
      lines: ["claude plugin marketplace add <git URL of jev-report>", "claude plugin install jev@jev-report"],
    },
    paragraph("Or see the report on a sample team now:"),
    { kind: "commands", lines: ["jev-report --demo"] },
  ];
}
