import { hasSuffix } from '../../base/paths';
import { ProblemError } from '../../base/problem';
import { INCLUDE_SUFFIX } from './format';

/** Rejects with the first mistake in a shader's syntax. Names and types are not checked: that takes a browser. */
export async function checkShaderSyntax(path: string, source: string): Promise<void> {
  // The parser is large, so it is loaded only once there is a shader to check.
  const { findSyntaxFault } = await import('./syntax-fault');
  const fault = findSyntaxFault(source, hasSuffix(path, [INCLUDE_SUFFIX]));
  if (fault) throw new ProblemError(path, fault.message, { line: fault.line });
}
