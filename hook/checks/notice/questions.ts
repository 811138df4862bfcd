import { type Question, yesOrNo } from "../../jev/decision-model.ts";
import type { FailureKind } from "./policy.ts";

export const NOTICE_QUESTIONS = {
  output_shows_failure: yesOrNo(
    "Does `output` report that `command`, or a part of it, failed?",
    "It reports failing tests, compile or lint errors, a crash, a refusal, or a step that could not be completed.",
    "It reports success, or only warnings, deprecations or skipped tests. Also: errors that a passing test expects, a retry that then worked, and logs or code that are merely being displayed.",
  ),
  exit_status_misleads: yesOrNo(
    "Does `exit_status` signal success while `output` reports a failure?",
    "`exit_status` is 0 and `output` reports a failure, as happens when a pipe or a later command sets the status.",
    "`exit_status` is some other value, or `output` reports success.",
  ),
  // One choice, so that the kinds compete. Jev leans toward the first option, which is the one that gives no hint.
  failure_kind: {
    type: "choice",
    instructions: "What is the cause of the failure in `output`?",
    criteria: {
      needs_code_change:
        "The project's own code, tests or configuration is wrong. Also: any cause not listed here, and no failure at all.",
      transient:
        "A passing condition: a timeout, a dropped connection, a rate limit, a held lock, a service that is briefly down.",
      missing_dependency: "A program, package or library that has to be installed is absent.",
      wrong_invocation:
        "The command line is wrong: an unknown option, subcommand or script name, a missing argument, the wrong directory.",
    } satisfies Record<FailureKind, string>,
  },
} satisfies Record<string, Question>;
