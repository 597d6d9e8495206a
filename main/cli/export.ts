import { resolve } from 'node:path';
import { writeExport } from '../export/write-export';
import { loadProject } from '../projects/load';
import { buildGame } from './inputs';
import { failedReport, type Report } from './report';

export async function exportGame(dir: string, out: string): Promise<Report> {
  const { bundle, problems } = await buildGame(await loadProject(dir));
  if (!bundle) return { ...failedReport('export', problems), lines: ['Nothing was exported.'] };
  const { bytes, capacity } = await writeExport(bundle, resolve(out));
  const result = { bytes, capacity, problems };
  return { result, lines: [`Exported ${Math.ceil(bytes / 1000)} KB to ${resolve(out)}`] };
}
