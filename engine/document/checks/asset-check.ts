import { messageOf, type Problem, toProblem } from '../../base/problem';
import type { ProjectReader } from '../model/transaction';

export interface AssetReport {
  /** The files of the project that it cannot be shown without. */
  companions: string[];
  problems: Problem[];
}

/**
 * Looks inside a file, if a feature knows its kind. A fault is a warning, since the rest of a game still plays.
 * `onAsked` hears of each other file that the report depends on.
 */
export async function inspectAsset(
  project: ProjectReader,
  path: string,
  read: (path: string) => Promise<Uint8Array>,
  onAsked?: (path: string) => void,
): Promise<AssetReport> {
  const file = project.files.get(path);
  const type = project.registry.assetType(path);
  const report: AssetReport = { companions: [], problems: [] };
  if (!type || !file || file.kind === 'broken') return report;
  const exists = (other: string): boolean => {
    onAsked?.(other);
    return project.files.has(other);
  };
  try {
    const bytes = file.kind === 'text' ? new TextEncoder().encode(file.text) : await read(path);
    report.companions = type.companions?.(path, bytes).filter(exists) ?? [];
    await type.check?.(path, bytes, (other) =>
      exists(other) ? read(other) : Promise.reject(new Error(`${other} does not exist.`)),
    );
  } catch (error) {
    report.problems.push({
      ...toProblem(error, path),
      severity: 'warning',
      message: `${path} cannot be loaded. ${messageOf(error)}`,
    });
  }
  return report;
}
