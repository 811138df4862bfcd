import type { Json } from "../json.js";
import type { EventName } from "./hook-event.js";
/** What a check has to say. Nothing here can grant permission, because a classifier can be talked into things. */
export interface Reply {
    /** PreToolUse: stop the call, or put it to the user. */
    permission?: {
        decision: "deny" | "ask";
        reason: string;
    };
    /** Text for Claude. It starts with `[jev]` and states facts, since commands set off Claude's injection defences. */
    context?: string;
    /** Text for the user. Claude does not see it. */
    message?: string;
    /** Stop and SubagentStop: why the turn goes on. */
    block?: string;
    /** PostToolUse: what Claude reads instead of the result, in the tool's own response shape. */
    output?: Json;
}
/** Deny wins over ask, and every text is kept, in check order. */
export declare function mergeReplies(replies: readonly (Reply | undefined)[]): Reply;
/** The reply in Claude Code's protocol: one JSON object, or "" when there is nothing to say. */
export declare function replyText(event: EventName, reply: Reply): string;
