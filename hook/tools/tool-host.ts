import { player } from "../cassette/player.ts";
import { ToolRecording } from "../cassette/recorder.ts";
import { toolModel } from "../jev/connect.ts";
import { type DecisionModel, JevError, type ModelCatalog, NO_KEY } from "../jev/decision-model.ts";
import { logOutsideCheck } from "../log/append.ts";
import { dataDirectory } from "../log/data-directory.ts";
import { errorFields } from "../log/error-fields.ts";
import type { UnstampedRecord } from "../log/finish-record.ts";
import { endpointProblem, hooksDisabled, loadOptions, type Options } from "../options/load-options.ts";
import { withoutKey } from "../redact/without-key.ts";
import { projectName } from "../rules/machine.ts";
import { isSessionOff } from "../session/off-switch.ts";
import { SeenSecrets } from "../session/seen-secrets.ts";
import { unlessItFails } from "../unless-it-fails.ts";
import { Meter } from "./meter.ts";
import { Refusal } from "./refusal.ts";
import type { Tool } from "./tool.ts";

type Outcome = Pick<UnstampedRecord, "decision" | "error_kind" | "error">;

/** Runs tools with the user's options, and writes one record for each call. */
export class ToolHost {
  #model: (DecisionModel & ModelCatalog) | undefined;

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly session: () => string | undefined,
  ) {}

  async call(tool: Tool, input: unknown, signal: AbortSignal, tool_use_id?: string): Promise<Record<string, unknown>> {
    if (hooksDisabled(this.env)) throw new Refusal("JEV_HOOKS_DISABLE is set, which turns the jev tools off too.");
    const session = this.session();
    if (isSessionOff(dataDirectory(this.env), session)) {
      throw new Refusal("The user has turned jev off for this session, so nothing was sent. Go on without its tools.");
    }
    const options = loadOptions(this.env);
    const projectRoot = this.env.CLAUDE_PROJECT_DIR || process.cwd();
    const recording = options.settings.record && options.canAsk ? new ToolRecording(tool.name, options) : undefined;
    const connect = () => (recording ? recording.through(this.#connect(options)) : this.#connect(options));
    const seen = new SeenSecrets(dataDirectory(this.env), session);
    const meter = new Meter({
      ask: (request) => connect().ask(seen.mask(withoutKey(request, options.apiKey)), signal),
    });
    const model = { ask: meter.ask.bind(meter), listModels: () => connect().listModels(signal) };
    const where = { project: projectName({ projectRoot }), tool_name: tool.name, tool_use_id };
    // The answer is paid for, so a full disk must not take it away.
    const log = (outcome: Outcome) =>
      unlessItFails(() =>
        logOutsideCheck({ check: "tool", ...outcome, ...where, ...spendOf(meter) }, options.settings, this.env),
      );
    try {
      const { model: modelName, bars } = options.settings;
      const output = await tool.run(model, input, { model: modelName, bars, projectRoot, signal });
      log({ decision: "answered" });
      return output;
    } catch (error) {
      log(error instanceof Refusal ? { decision: "refused" } : withoutKey(errorFields(error), options.apiKey));
      throw error;
    } finally {
      recording?.save(dataDirectory(this.env));
    }
  }

  #connect(options: Options): DecisionModel & ModelCatalog {
    if (options.replayFrom) return player(options.replayFrom);
    if (!options.canAsk) throw new JevError("auth", endpointProblem(options) ?? NO_KEY);
    this.#model ??= toolModel(options);
    return this.#model;
  }
}

/** A call that failed halfway has spent tokens too. */
function spendOf(meter: Meter): Partial<UnstampedRecord> {
  const last = meter.replies.at(-1);
  if (!last) return {};
  return {
    model: last.model,
    latency_ms: meter.latencyMs,
    input_tokens: meter.total("input_tokens"),
    requests: meter.replies.length > 1 ? meter.replies.length : undefined,
    replayed: last.replayed,
  };
}
