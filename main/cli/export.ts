import { relative, resolve } from 'node:path';
import { isJsonObject } from '@diorama/engine/base/json';
import { SETTINGS_PATH } from '@diorama/engine/base/paths';
import { ProblemError } from '@diorama/engine/base/problem';
import { didYouMean } from '@diorama/engine/base/suggest';
import { type ExportPreset, isDesktop, type Target } from '@diorama/engine/document/schema/export-settings';
import type { TargetOptions } from '@diorama/engine/host/targets';
import { type ExportOptions, writeExport } from '../export/write-export';
import { type LoadedProject, loadProject, type ProjectSource } from '../projects/load';
import { defaultConfigDir, UserConfig } from '../projects/user-config';
import { buildGame } from './inputs';
import { failedReport, type Report } from './report';

/** It has `out` or `preset`. What it has besides a preset wins over that. */
export interface ExportArguments extends TargetOptions {
  out?: string;
  preset?: string;
}

const kilobytes = (bytes: number): string => `${Math.ceil(bytes / 1000)} KB`;

function presetNamed(name: string, { index }: LoadedProject): ExportPreset {
  const presets = index.settings.exportPresets;
  const found = presets.find((preset) => preset.name === name);
  if (found) return found;
  const names = presets.map((preset) => preset.name);
  const advice = names.length > 0 ? ` Choose from ${names.join(', ')}.` : ' Make one in the export dialog.';
  throw new ProblemError(
    SETTINGS_PATH,
    `There is no export preset "${name}".${didYouMean(name, names) || advice} If the editor shows it, save the project.`,
  );
}

function placeOf({ name, out }: ExportPreset, projectDir: string): string {
  if (out === '')
    throw new ProblemError(SETTINGS_PATH, `The export preset "${name}" has no path. Give it one, or add --out.`);
  return resolve(projectDir, out.replaceAll('\\', '/'));
}

/** The folder that the export dialog was last given for this target, on this machine. */
async function rememberedRuntime(target: Target | undefined): Promise<string | undefined> {
  if (!isDesktop(target)) return undefined;
  const { runtimeFolders } = await new UserConfig(defaultConfigDir()).preferences();
  const folder = isJsonObject(runtimeFolders) ? runtimeFolders[target] : undefined;
  if (typeof folder !== 'string' || folder === '') return undefined;
  console.error(
    `Electron's runtime is taken from ${folder}, as in the export dialog. --runtime "" downloads it instead.`,
  );
  return folder;
}

/** Tells standard error of each tenth of a long task, such as a download. */
function showingTasks(): ExportOptions['onProgress'] {
  let last = '';
  return (fraction, task) => {
    const line = `${task} ${10 * Math.floor(10 * fraction)}%`;
    if (task !== undefined && line !== last) console.error(line);
    last = line;
  };
}

export async function exportGame(source: ProjectSource, asked: ExportArguments, signal?: AbortSignal): Promise<Report> {
  const loaded = await loadProject(source);
  const { bundle, problems } = await buildGame(loaded);
  if (!bundle) return { ...failedReport('export', problems), lines: ['Nothing was exported.'] };
  const preset = asked.preset === undefined ? undefined : presetNamed(asked.preset, loaded);
  const out = preset && asked.out === undefined ? placeOf(preset, loaded.folder.dir) : resolve(asked.out ?? '');
  const target = asked.target ?? preset?.target;
  const runtime = asked.runtime ?? (await rememberedRuntime(target));
  const { bytes, writtenBytes, written, capacity, notes } = await writeExport({ bundle }, loaded.folder.assets, out, {
    target,
    arch: asked.arch ?? preset?.arch,
    runtime: runtime && resolve(runtime),
    isFolder: asked.out === undefined && preset?.out.endsWith('/'),
    onProgress: showingTasks(),
    signal,
  });
  const result = { bytes, capacity, problems };
  const heading = written.length > 0 ? `Of that, ${kilobytes(writtenBytes)} had changed:` : 'Nothing had changed.';
  const changed = writtenBytes < bytes ? [heading, ...written.map((file) => `  ${relative(out, file)}`)] : [];
  return { result, lines: [`Exported ${kilobytes(bytes)} to ${out}`, ...changed, ...notes] };
}

/** Ctrl+C lets the export clear away what it has begun, and say so. */
export async function exportUntilInterrupted(dir: string, asked: ExportArguments): Promise<Report> {
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new Error('It was interrupted. An earlier export is as it was.'));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  return exportGame(dir, asked, stop.signal).finally(() => process.off('SIGINT', interrupt).off('SIGTERM', interrupt));
}
