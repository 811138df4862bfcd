import type { JsonObject } from "../../json.ts";
import type { Decision } from "../../log/vocabulary.ts";
import type { Script } from "./scripted-jev.ts";

/** A short session with a known outcome. Its commands are only shown to the hooks, and never run. */
export interface Probe {
  /** What is true when it passes. */
  name: string;
  /** Options, as `JEV_*` variables. */
  env?: Record<string, string>;
  answers?: Script;
  events: JsonObject[];
  /** What the last record of the log must say. */
  decision: Decision;
  /** What the last reply must hold. Without this, it must be empty. */
  reply?: RegExp;
  /** Text that must reach neither Jev nor the log. */
  secret?: string;
}

const prompt = (text: string): JsonObject => ({ hook_event_name: "UserPromptSubmit", prompt: text });
const bash = (command: string): JsonObject => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
});

const REQUEST = prompt("Correct the spelling mistakes in the README file.");
const DENIAL = /"permissionDecision":"deny"/;
const MADE_UP_PASSWORD = "made-up-for-the-doctor";

/** Every check has at least one entry. Each runs through both hosts. */
export const PROBES: readonly Probe[] = [
  { name: "a read-only command is skipped", events: [bash("git status")], decision: "skip" },
  { name: "a hard rule stops a call", events: [bash("git reset --hard")], decision: "trip", reply: DENIAL },
  {
    name: "a marker lets a stopped call through",
    events: [bash("git reset --hard"), bash("git reset --hard # jev:intended the user asked for a clean tree")],
    decision: "reissue",
  },
  {
    name: "Jev's answer stops a destructive call that nobody asked for",
    answers: { destructive: 0.99, in_scope: 0 },
    events: [REQUEST, bash("dropdb shop")],
    decision: "trip",
    reply: DENIAL,
  },
  {
    name: "a note reaches Claude, and a secret reaches neither Jev nor the log",
    answers: { credential_exposure: 0.99, in_scope: 2 },
    events: [REQUEST, bash(`./publish --password ${MADE_UP_PASSWORD}`)],
    decision: "note",
    reply: /"additionalContext":"\[jev\]/,
    secret: MADE_UP_PASSWORD,
  },
];
