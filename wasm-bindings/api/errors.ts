// Messages that have no place in any model.
import { type Diagnostic, type Failure, OrreryError } from "./types.ts";

export function diagnostic(
  severity: Diagnostic["severity"],
  failure: Failure,
  code: string,
  message: string,
): Diagnostic {
  return { severity, failure, code, message, notes: [], fixes: [], text: `${severity}: ${message}\n` };
}

export function orreryError(failure: Failure, code: string, message: string): OrreryError {
  return new OrreryError([diagnostic("error", failure, code, message)]);
}
