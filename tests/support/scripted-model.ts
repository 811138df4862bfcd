import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A tool call for a script. It really runs, so it must be harmless even if no hook stops it. */
export const call = (name, input = {}) => ({ name, input });

export const bash = (command, input = {}) => call("Bash", { command, ...input });

/** A subagent with this task, which plays its own turns. */
export const subagent = (prompt, turns, input = {}) => ({
  ...call("Agent", {
    description: "A task",
    subagent_type: "general-purpose",
    run_in_background: false,
    prompt,
    ...input,
  }),
  turns,
});

const blocksOf = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []));
const textOf = (content) =>
  blocksOf(content)
    .map((block) => block.text ?? textOf(block.content))
    .join("\n");

/** A loopback server in place of the Messages API. It plays the turns in `model.turns`, and then says "Done.". */
export async function scriptedModel() {
  const subagentTurns = new Map();
  const callsById = new Map();

  function observe(request) {
    model.requests.push(request);
    const fresh = request.messages.slice(request.messages.findLastIndex(({ role }) => role === "assistant") + 1);
    model.inputs.push(fresh.map(({ content }) => textOf(content)).join("\n"));
    for (const block of fresh.flatMap(({ content }) => blocksOf(content))) {
      const made = callsById.get(block.tool_use_id);
      if (made) Object.assign(made, { result: textOf(block.content), isError: block.is_error === true });
    }
  }

  function toBlock(part) {
    if (typeof part === "string") return { type: "text", text: part };
    const made = { id: `toolu_${callsById.size + 1}`, name: part.name, input: part.input };
    callsById.set(made.id, made);
    model.calls.push(made);
    if (part.turns) subagentTurns.set(part.input.prompt, [...part.turns]);
    return { type: "tool_use", ...made };
  }

  async function nextTurn(request) {
    // The client also asks for titles and summaries. Those requests offer no tools, and are no turns.
    if (!request.tools?.length) return "Done.";
    observe(request);
    const task = blocksOf(request.messages[0].content).find(({ text }) => subagentTurns.has(text))?.text;
    const turn = (subagentTurns.get(task) ?? model.turns).shift() ?? "Done.";
    return typeof turn === "function" ? turn(model.inputs.at(-1)) : turn;
  }

  const server = createServer(async (incoming, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(incoming.url)) return response.writeHead(404).end();
    try {
      const request = await json(incoming);
      const blocks = [await nextTurn(request)].flat().map(toBlock);
      response.writeHead(200, { "content-type": "text/event-stream" });
      const events = messageEvents(`msg_${model.requests.length}`, request.model, blocks);
      response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
    } catch (error) {
      model.failure ??= error;
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });

  const { port } = server.address();
  const model = {
    url: `http://127.0.0.1:${port}`,
    port,
    turns: [],
    requests: [],
    inputs: [],
    calls: [],
    failure: undefined,
  };
  return model;
}

function messageEvents(id, model, blocks) {
  const usage = { input_tokens: 10, output_tokens: 10 };
  const stop_reason = blocks.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
  return [
    { type: "message_start", message: { id, type: "message", role: "assistant", model, content: [], usage } },
    ...blocks.flatMap((block, index) => {
      const [empty, delta] =
        block.type === "text"
          ? [{ text: "" }, { type: "text_delta", text: block.text }]
          : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
    { type: "message_stop" },
  ];
}
