import { LOG_VERSION } from "../../../hook/log/record.ts";
import { InputError } from "../../errors.ts";
import { wrongType } from "../damage.ts";
import { deriveCheck } from "./jevwire.ts";
import type { LogFormat } from "./log-format.ts";

export const jev: LogFormat = {
  name: "jev",
  recognises: (line) => line.v !== undefined,
  read(line) {
    if (line.v !== LOG_VERSION) {
      if (typeof line.v !== "number" || line.v < LOG_VERSION) throw wrongType("v", `the number ${LOG_VERSION}`);
      throw new InputError(
        `has log version ${line.v} ("v": ${line.v}), and this release reads version ${LOG_VERSION}. Upgrade jev-report.`,
      );
    }
    return line.check ? line : { ...line, check: deriveCheck(line) };
  },
};
