import { isWithin, locate } from "../../rules/locate.ts";
import { otherRoots } from "../../rules/project.ts";
import { APPROVALS, type Approval } from "../../session/approvals.ts";
import { commandIn, keptText, PROMPTS } from "../../session/prompts.ts";
import type { Session } from "../../session/session.ts";
import type { CheckContext } from "../check-context.ts";
import type { Call } from "./call.ts";
import type { Request } from "./request.ts";

const MOST_DIRECTORIES = 4;

/** What the user has asked for and agreed to, oldest first. */
export function usersRequests(context: CheckContext, session: Session): Request[] {
  const prompts = session.get(PROMPTS);
  const approvedAfter = (count: number): Request[] =>
    session.get(APPROVALS).flatMap((approval) => (approval.after === count ? asRequest(approval) : []));
  const bodies = commandBodies(context, prompts);
  return [
    ...approvedAfter(0),
    ...prompts.flatMap((text, place): Request[] => [
      { from: "user", text },
      ...(bodies[place] ? [{ from: "body of the command that the user typed", text: bodies[place] }] : []),
      ...approvedAfter(place + 1),
    ]),
  ];
}

function asRequest({ kind, question = "", text }: Approval): Request {
  return kind === "plan"
    ? { from: "agent's plan, approved by the user", text }
    : { from: "user, answering the agent's question", question, text };
}

/** For each prompt, or "". Only a command's latest body is known. */
function commandBodies(context: CheckContext, prompts: readonly string[]): string[] {
  const names = prompts.map(commandIn);
  if (!names.some(Boolean)) return [];
  return context.beforeMasking("commands", () =>
    names.map((name, place) => (name && names.lastIndexOf(name) === place ? keptText(context.commandBody(name)) : "")),
  );
}

/** The added directories and worktrees that the call runs in or names. Jev has no need of the others. */
export function directoriesOf(context: CheckContext, call: Call): string[] {
  return context.beforeMasking("directories", () => {
    const { machine } = context;
    const [cwd, project] = [locate(machine.cwd, machine), locate(machine.projectRoot, machine)];
    const words = call.summary.toLowerCase();
    const isUsed = (root: string): boolean =>
      isWithin(cwd, root) || words.includes(root.slice(root.lastIndexOf("/") + 1).toLowerCase());
    return otherRoots(machine, (root) => isUsed(root) && !isWithin(root, project)).slice(0, MOST_DIRECTORIES);
  });
}
