// What the export dialog has been given, and how that turns into a path and a preset and back.

import {
  architectureOf,
  type ExportPreset,
  isDesktop,
  type Target,
} from '@diorama/engine/document/schema/export-settings';

export interface Choices {
  target: Target;
  /** A slash stands for a folder. */
  ending: string;
  dir: string;
  /** The form adds its ending, unless this has it. */
  name: string;
  arch: ExportPreset['arch'];
}

export interface ProjectPlace {
  dir: string;
  separator: string;
}

export const endingsOf = (target: Target): string[] =>
  target === 'web' ? ['.html', '.zip', '/'] : target === 'pwa' ? ['.zip', '/'] : ['/'];

const stemOf = (gameName: string): string =>
  gameName
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '') || 'game';

export function firstChoices(gameName: string, { dir, separator }: ProjectPlace): Choices {
  const parent = dir.slice(0, dir.lastIndexOf(separator)) || dir;
  return { target: 'web', ending: '.html', dir: parent, name: `${stemOf(gameName)}-web`, arch: 'default' };
}

/** A name that was made from the game's follows it when the game is renamed. */
export function withGameRenamed(choices: Choices, from: string, to: string): Choices {
  const nameFor = (gameName: string): string => `${stemOf(gameName)}-${choices.target}`;
  return choices.name === nameFor(from) ? { ...choices, name: nameFor(to) } : choices;
}

const FILE_ENDING = /\.(?:zip|html?)$/i;

const formOfName = (name: string): string | undefined =>
  FILE_ENDING.exec(name)?.[0].toLowerCase().replace(/htm$/, 'html');

/** An ending that was typed belongs to the form that it was typed for. */
export const withEnding = (choices: Choices, ending: string): Choices => ({
  ...choices,
  ending,
  name: choices.name.trim().replace(FILE_ENDING, ''),
});

/** Each target gets a name of its own, since an export never replaces one for another target. */
export function withTarget(choices: Choices, target: Target): Choices {
  if (target === choices.target) return choices;
  const next = withEnding(choices, endingsOf(target).includes(choices.ending) ? choices.ending : '/');
  const oldTarget = new RegExp(`(?<=^|[-_ .])${choices.target}$`, 'i');
  const name =
    next.name && (oldTarget.test(next.name) ? next.name.replace(oldTarget, target) : `${next.name}-${target}`);
  return { ...next, target, name };
}

export const fileNameOf = ({ name, ending }: Choices): string =>
  name.trim() + (ending === '/' || formOfName(name.trim()) === ending ? '' : ending);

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
  const file = parts.pop() ?? '';
  const ending = endingsOf(target).find((each) => each === formOfName(out)) ?? '/';
  const stem = file.slice(0, -ending.length);
  const name = fileNameOf({ ...choices, name: stem, ending }) === file ? stem : file;
  return { ...choices, target, arch, ending, name, dir: parts.join(project.separator) || project.separator };
}

/** Whether these choices make just what the preset makes. */
export function isPresetChosen(choices: Choices, preset: ExportPreset, project: ProjectPlace): boolean {
  const exportOf = (some: Choices): string => {
    const { target, out, arch } = presetOf('', some, project);
    return [target, out, isDesktop(target) && architectureOf(target, arch)].join();
  };
  return exportOf(choices) === exportOf(withPreset(choices, preset, project));
}
