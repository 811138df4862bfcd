import { DEFAULT_AGENT_TYPE } from "../../hook/claude-code/tool-names.ts";
import { readIfPossible } from "../../hook/files.ts";
import { objectIn } from "../../hook/json.ts";
import { blocksOf, type Line, type Members, textIn, textOf } from "./line.ts";

export interface Subagent {
  id: string;
  type: string;
  /** The call that started it, where that is known. */
  callId?: string;
}

/** Tells whose line it is, in each of the layouts that Claude Code has had, and which call started that subagent. */
export class Subagents {
  readonly #known = new Map<string, Subagent>();
  /** Calls of the Agent tool that no subagent has been matched with. */
  readonly #launches = new Map<string, Members>();
  /** Release 1.0 names no agent. Its lines hang together only by their parents. */
  readonly #byLine = new Map<unknown, string>();

  launch(callId: string, input: Members): void {
    this.#launches.set(callId, input);
  }

  startedBy(callId: string): Subagent | undefined {
    return [...this.#known.values()].find((agent) => agent.callId === callId);
  }

  /** `undefined` for the main agent's line. */
  of(line: Line): Subagent | undefined {
    const { isSidechain, agentId, uuid, parentUuid } = line.members;
    let id = line.agent ?? (isSidechain ? textIn(agentId) : undefined);
    if (!id && isSidechain) {
      id = this.#byLine.get(parentUuid) ?? textIn(uuid) ?? "sidechain";
      this.#byLine.set(uuid, id);
    }
    if (!id) return undefined;
    const agent = this.#known.get(id) ?? this.#meet(id, line);
    this.#known.set(id, agent);
    return agent;
  }

  #meet(id: string, line: Line): Subagent {
    const noted = objectIn(readIfPossible(line.path.replace(/(?:\.jsonl)?$/, ".meta.json"))) ?? {};
    const task = textOf(blocksOf(line));
    const callId =
      textIn(noted.toolUseId) ??
      textIn(line.members.parentToolUseID) ??
      [...this.#launches].findLast(([, input]) => input.prompt === task)?.[0];
    const launch = this.#launches.get(callId ?? "");
    this.#launches.delete(callId ?? "");
    return { id, type: textIn(noted.agentType) ?? textIn(launch?.subagent_type) ?? DEFAULT_AGENT_TYPE, callId };
  }
}
