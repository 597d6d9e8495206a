// What the export dialog has been given, and how that turns into a path and a preset and back.

import type { ExportPreset, Target } from '@diorama/engine/document/schema/export-settings';

export interface Choices {
  target: Target;
  /** A slash stands for a folder. */
  ending: string;
  dir: string;
  name: string;
  arch: ExportPreset['arch'];
  /** Empty to download it. No preset has it, since it belongs to one machine. */
  runtime: string;
}

export interface ProjectPlace {
  dir: string;
  separator: string;
}

export const endingsOf = (target: Target): string[] =>
  target === 'web' ? ['.html', '.zip', '/'] : target === 'pwa' ? ['.zip', '/'] : ['/'];

export function firstChoices(gameName: string, { dir, separator }: ProjectPlace): Choices {
  const name =
    gameName
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '') || 'game';
  const parent = dir.slice(0, dir.lastIndexOf(separator)) || dir;
  return { target: 'web', ending: '.html', dir: parent, name: `${name}-web`, arch: 'default', runtime: '' };
}

/** A name that ends with the target's follows it. */
export function withTarget(choices: Choices, target: Target): Choices {
  const name = choices.name.replace(new RegExp(`-${choices.target}$`), `-${target}`);
  return { ...choices, target, name, ending: endingsOf(target).includes(choices.ending) ? choices.ending : '/' };
}

export const fileNameOf = ({ name, ending }: Choices): string =>
  name.trim() + (ending === '/' || name.trim().endsWith(ending) ? '' : ending);

const partsOf = (path: string): string[] => path.replace(/[\\/]+$/, '').split(/[\\/]/);

/** Its path is from the project's folder, so that it holds on another machine, unless that is on another drive. */
export function presetOf(name: string, choices: Choices, project: ProjectPlace): ExportPreset {
  const [from, to] = [partsOf(project.dir), partsOf(choices.dir)];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  const folders = shared === 0 ? to : [...from.slice(shared).map(() => '..'), ...to.slice(shared)];
  const out = [...folders, fileNameOf(choices)].join('/') + (choices.ending === '/' ? '/' : '');
  return { name, target: choices.target, out, arch: choices.arch };
}

export function withPreset(choices: Choices, { target, out, arch }: ExportPreset, project: ProjectPlace): Choices {
  if (out === '') return { ...withTarget(choices, target), arch };
  const parts = /^(?:[\\/]|[A-Za-z]:)/.test(out) ? [] : partsOf(project.dir);
  for (const part of partsOf(out)) {
    if (part === '..') parts.length = Math.max(1, parts.length - 1);
    else if (part !== '.') parts.push(part);
  }
  const name = parts.pop() ?? '';
  const ending = endingsOf(target).find((each) => out.toLowerCase().endsWith(each)) ?? '/';
  return { ...choices, target, arch, ending, name, dir: parts.join(project.separator) || project.separator };
}
