import { relative, resolve } from 'node:path';
import { writeExport } from '../export/write-export';
import { loadProject, type ProjectSource } from '../projects/load';
import { buildGame } from './inputs';
import { failedReport, type Report } from './report';

const kilobytes = (bytes: number): string => `${Math.ceil(bytes / 1000)} KB`;

export async function exportGame(source: ProjectSource, out: string): Promise<Report> {
  const loaded = await loadProject(source);
  const { bundle, problems } = await buildGame(loaded);
  if (!bundle) return { ...failedReport('export', problems), lines: ['Nothing was exported.'] };
  const { bytes, writtenBytes, written, capacity } = await writeExport({ bundle }, loaded.folder.assets, resolve(out));
  const result = { bytes, capacity, problems };
  const heading = written.length > 0 ? `Of that, ${kilobytes(writtenBytes)} had changed:` : 'Nothing had changed.';
  const changed = writtenBytes < bytes ? [heading, ...written.map((file) => `  ${relative(out, file)}`)] : [];
  return { result, lines: [`Exported ${kilobytes(bytes)} to ${resolve(out)}`, ...changed] };
}
