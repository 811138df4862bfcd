import type { EventName } from "../../hook/claude-code/hook-event.ts";
import { AGENT_TOOLS } from "../../hook/claude-code/tool-names.ts";
import { authoredText } from "../../hook/claude-code/transcript.ts";
import { blocksOf, type Line, type Members, membersIn, textIn, textOf } from "./line.ts";
import { type Place, placeAt, withSnapshot, withWholePath } from "./place.ts";
import { PromptQueue } from "./prompt-queue.ts";
import { AGENT_END } from "./session-lines.ts";
import { type Subagent, Subagents } from "./subagents.ts";
import { type Ending, endingOf, responseOf } from "./tool-result.ts";
import { userTextOf } from "./user-text.ts";

/** A tool call. Its ending is filled in when its result is read. */
export interface PastCall extends Ending {
  id: string;
  tool: string;
  input: Members;
  /** The result as the model was shown it. */
  shown?: unknown;
}

export interface PastEvent {
  /** What a hook was given. `parseEvent` makes an event of it. */
  payload: Members & { hook_event_name: EventName; session_id: string; cwd: string };
  at: number;
  place: Place;
  /** Tells it from the session's other events of that name, and is the same on every reading. */
  key: string;
  path: string;
  line: number;
  call?: PastCall;
  /** What the custom command or skill in a prompt stood for. */
  commandBody?: string;
  /** A fork's copy of an event of its original. Its secrets stay known, and it is not to be counted again. */
  isInherited?: true;
}

/** One agent's turn so far. */
interface Turn {
  /** Its latest words, which are its ending unless it goes on. */
  words?: { stop: PastEvent; messageId: unknown; isFinal: boolean };
  wasSentBack?: boolean;
  hasEnded?: boolean;
}

const STOPS_A_TASK = ["KillShell", "KillBash", "TaskStop"];

/** Turns a session's lines, each read once, into the payloads that its hooks were given. */
export class EventRebuilder {
  /** In order. The reader takes them from the front. */
  readonly events: PastEvent[] = [];
  /** What the next SessionStart says of itself. */
  source = "startup";
  readonly #subagents = new Subagents();
  readonly #turns = new Map<string | undefined, Turn>();
  readonly #running = new Map<unknown, PastEvent>();
  readonly #background = new Map<unknown, Members>();
  readonly #queue = new PromptQueue();
  #command: PastEvent | undefined;
  #place: Place | undefined;
  #common: { session_id: string; cwd: string; prompt_id?: string; permission_mode?: string };
  #started: string | undefined;

  constructor(sessionId: string) {
    this.#common = { session_id: sessionId, cwd: "/" };
  }

  read(line: Line): void {
    const { type, sessionId, cwd, promptId, permissionMode, subtype } = line.members;
    const agent = this.#subagents.of(line);
    const common = this.#common;
    common.session_id = textIn(sessionId) ?? common.session_id;
    common.cwd = textIn(cwd) ?? common.cwd;
    if (textIn(cwd)) this.#place ??= placeAt(common.cwd);
    if (!agent) {
      common.prompt_id = textIn(promptId) ?? common.prompt_id;
      common.permission_mode = textIn(permissionMode) ?? common.permission_mode;
    }
    if (type === "assistant") this.#assistant(line, agent);
    else if (type === "user") this.#user(line, agent);
    else if (type === "attachment") this.#attachment(line, agent);
    else if (type === "queue-operation") this.#queued(line);
    else if (type === AGENT_END || subtype === "stop_hook_summary" || subtype === "turn_duration") this.#end(agent?.id);
  }

  finish(): void {
    this.#emptyQueue();
    for (const agent of [...this.#turns.keys()].reverse()) this.#end(agent);
  }

  #assistant(line: Line, agent: Subagent | undefined): void {
    const turn = this.#turnOf(line, agent);
    const { id: messageId, model, stop_reason } = membersIn(line.members.message);
    if (!agent) {
      this.#queue.afterReply(line);
      this.#command = undefined;
    }
    if (model === "<synthetic>") {
      this.#breakOff(turn);
      return;
    }
    for (const block of blocksOf(line)) {
      if (block.type === "tool_use") {
        if (turn.words?.isFinal && turn.words.messageId !== messageId) this.#end(agent?.id);
        turn.words = undefined;
        this.#call(line, agent, block);
      } else if (block.type === "text" && stop_reason !== "tool_use") {
        const goesOn = messageId !== undefined && turn.words?.messageId === messageId;
        if (!goesOn && turn.words?.isFinal) this.#end(agent?.id);
        const before = goesOn ? `${turn.words?.stop.payload.last_assistant_message}\n` : "";
        const stop = this.#stop(line, agent, before + textOf([block]));
        turn.words = { stop, messageId, isFinal: stop_reason === "end_turn" };
      }
    }
  }

  #call(line: Line, agent: Subagent | undefined, block: Members): void {
    const [id, tool] = [textIn(block.id), textIn(block.name) ?? ""];
    if (!id) return;
    const input = withWholePath(membersIn(block.input), this.#common.cwd, this.#where());
    const event = this.#event("PreToolUse", line, agent, { tool_name: tool, tool_use_id: id, tool_input: input });
    event.call = { id, tool, input, fate: "unknown" };
    event.key = `${id} ${line.at}`;
    if (AGENT_TOOLS.includes(tool)) this.#subagents.launch(id, input);
    if (STOPS_A_TASK.includes(tool)) this.#background.delete(input.task_id ?? input.shell_id);
    this.#running.set(id, event);
    this.events.push(event);
  }

  #user(line: Line, agent: Subagent | undefined): void {
    const blocks = blocksOf(line);
    const results = blocks.filter((block) => block.type === "tool_result");
    const turn = this.#turnOf(line, agent);
    for (const block of results) this.#result(line, block, turn);
    if (results.length > 0 || blocks.length === 0) return;

    const said = userTextOf(blocks, line.members);
    if (said.kind === "interrupt") this.#breakOff(turn);
    const source = textIn(line.members.wakeupSource);
    if (source && !agent) {
      this.#end(undefined);
      this.#prompt(line, textOf(blocks)).payload.source = source;
      return;
    }
    if (said.kind === "context") {
      if (this.#command && line.members.isMeta) this.#command.commandBody ??= authoredText(line.members);
      return;
    }
    const isNew = said.kind === "prompt" && !agent && this.#queue.isNew(said.prompt);
    if (isNew) this.#emptyQueue();
    this.#end(agent?.id);
    turn.wasSentBack = said.kind === "stop-feedback";
    if (!isNew) return;
    const event = this.#prompt(line, said.prompt);
    this.#command = said.isCommand && event;
  }

  #result(line: Line, block: Members, turn: Turn): void {
    const before = this.#running.get(block.tool_use_id);
    const call = before?.call;
    if (!call) {
      // The call's own line is lost, so no hook can be given it. A reviewer can still be shown its result.
      const lost: PastCall = {
        id: `${block.tool_use_id}`,
        tool: "",
        input: {},
        fate: "never offered",
        shown: block.content,
      };
      this.events.push({ ...this.#event("PostToolUse", line, undefined, {}), call: lost });
      return;
    }
    this.#running.delete(call.id);
    turn.words = undefined;
    Object.assign(call, endingOf(block, line.members), { shown: block.content });
    if (call.fate !== "ran" && call.fate !== "failed") return;

    const payload: PastEvent["payload"] = { ...before.payload, cwd: this.#common.cwd };
    if (call.fate === "failed") {
      Object.assign(payload, {
        hook_event_name: "PostToolUseFailure",
        error: textOf(block.content),
        is_interrupt: false,
      });
    } else {
      const response = responseOf(call.tool, block, line.members);
      Object.assign(payload, { hook_event_name: "PostToolUse", tool_response: response });
      this.#noteTask(line, call, membersIn(response));
    }
    this.events.push({ ...before, payload, at: line.at, path: line.path, line: line.number });
  }

  #noteTask(line: Line, call: PastCall, { backgroundTaskId, status, agentId, content }: Members): void {
    const id = backgroundTaskId ?? (status === "async_launched" ? agentId : undefined);
    if (id) this.#background.set(id, { id, type: backgroundTaskId ? "shell" : "subagent", status: "running" });
    const agent = !id && AGENT_TOOLS.includes(call.tool) && this.#subagents.startedBy(call.id);
    const turn = agent && this.#turns.get(agent.id);
    if (!agent || !turn) return;
    // The lines that are wrapped in the parent's lack the subagent's last words.
    const words = turn.hasEnded ? "" : textOf(content);
    if (words) turn.words ??= { stop: this.#stop(line, agent, words), messageId: undefined, isFinal: true };
    this.#end(agent.id);
  }

  #attachment(line: Line, agent: Subagent | undefined): void {
    const { type, prompt, snapshot, commandMode } = membersIn(line.members.attachment);
    if (agent) return;
    if (type === "environment") this.#place = withSnapshot(this.#where(), membersIn(snapshot));
    const text = type === "queued_command" && commandMode !== "bash" ? textOf(prompt) : "";
    if (text && this.#queue.isNew(text)) this.#prompt(line, text);
  }

  #queued(line: Line): void {
    const absorbed = this.#queue.read(line);
    if (absorbed) this.#prompt(line, absorbed);
  }

  #emptyQueue(): void {
    for (const { line, text } of this.#queue.takeUnaccounted()) this.#prompt(line, text);
  }

  #prompt(line: Line, prompt: string): PastEvent {
    if (prompt.startsWith("<task-notification>")) this.#background.delete(/<task-id>([^<]*)/.exec(prompt)?.[1]);
    const event = this.#event("UserPromptSubmit", line, undefined, { prompt });
    this.events.push(event);
    return event;
  }

  #stop(line: Line, agent: Subagent | undefined, words: string): PastEvent {
    return this.#event(agent ? "SubagentStop" : "Stop", line, agent, {
      stop_hook_active: this.#turns.get(agent?.id)?.wasSentBack ?? false,
      last_assistant_message: words,
      background_tasks: [...this.#background.values()],
      session_crons: [],
    });
  }

  #end(agent: string | undefined): void {
    const turn = this.#turns.get(agent);
    if (!turn?.words) return;
    this.events.push(turn.words.stop);
    this.#background.delete(agent);
    [turn.words, turn.hasEnded] = [undefined, true];
  }

  /** An interrupt or an error of the API ends a turn with no Stop. */
  #breakOff(turn: Turn): void {
    if (!turn.words?.isFinal) turn.words = undefined;
  }

  #turnOf(line: Line, agent: Subagent | undefined): Turn {
    if (this.#started !== this.#common.session_id && !agent) {
      this.#started = this.#common.session_id;
      this.events.push(this.#event("SessionStart", line, undefined, { source: this.source }));
    }
    const known = this.#turns.get(agent?.id);
    if (known) return known;
    const turn = {};
    this.#turns.set(agent?.id, turn);
    if (agent) this.events.push(this.#event("SubagentStart", line, agent, {}));
    return turn;
  }

  #where(): Place {
    return this.#place ?? placeAt(this.#common.cwd);
  }

  #event(name: EventName, line: Line, agent: Subagent | undefined, fields: Members): PastEvent {
    const { at, path, number, members } = line;
    const payload = { hook_event_name: name, ...this.#common, agent_id: agent?.id, agent_type: agent?.type, ...fields };
    return { payload, at, place: this.#where(), key: textIn(members.uuid) ?? `${at}`, path, line: number };
  }
}
