// The settings that say what a game is called and how it is shipped.

import type { Vec2 } from '../../base/math/quaternion';
import type { Finding } from '../../base/problem';
import { type DataOf, field } from './fields';

export const TARGETS = ['web', 'pwa', 'windows', 'macos', 'linux', 'android', 'ios'] as const;
export type Target = (typeof TARGETS)[number];

export const ARCHITECTURES = ['default', 'x64', 'arm64'] as const;

export type DesktopTarget = 'windows' | 'macos' | 'linux';

export const isDesktop = (target: unknown): target is DesktopTarget =>
  ['windows', 'macos', 'linux'].includes(String(target));

export const architectureOf = (target: Target, arch: (typeof ARCHITECTURES)[number] = 'default'): 'x64' | 'arm64' =>
  arch !== 'default' ? arch : target === 'macos' ? 'arm64' : 'x64';

const PRESET_FIELDS = {
  name: field.string('web', { doc: 'What the export dialog and --preset call it.' }),
  target: field.choice('web', TARGETS, { doc: 'What it makes.' }),
  out: field.string('', { doc: "Where it writes, from the project's folder, like ../builds/game.zip.", label: 'Path' }),
  arch: field.choice('default', ARCHITECTURES, {
    doc: 'The processor. The default is arm64 for macOS, and x64 for the others.',
    label: 'Processor',
    shownWhen: ({ target }) => isDesktop(target),
  }),
};

export type ExportPreset = DataOf<typeof PRESET_FIELDS>;

export const EXPORT_SETTINGS = {
  gameId: field.string('', {
    doc: "Like com.studio.game. It identifies the game to players' saves and to stores, so keep it once you have shipped. Without one, saves use the game's name.",
    section: 'Export',
    label: 'Game id',
    placeholder: 'com.studio.game',
  }),
  gameVersion: field.string('', {
    doc: 'Three numbers, like 1.0.0, for stores and for scripts.',
    label: 'Version',
    placeholder: '1.0.0',
  }),
  icon: field.asset(['.png'], { doc: 'A square picture: 1024 pixels wide, or pixel art of any size.' }),
  splash: field.asset(['.png', '.jpg', '.jpeg', '.webp'], {
    doc: 'Shown on the background colour while the game loads.',
  }),
  splashSeconds: field.number(1, {
    doc: 'The least time that the splash is shown for.',
    ...{ label: 'Splash time', min: 0, max: 30, unit: 's', shownWhen: ({ splash }) => splash !== '' },
  }),
  pauseWhenHidden: field.boolean(false, {
    doc: "Opens the game's pause menu as its tab, window or app is hidden, so that the player comes back to that.",
  }),
  orientation: field.choice('asDesigned', ['asDesigned', 'landscape', 'portrait', 'any'], {
    doc: 'How a phone holds the installed game.',
  }),
  pageTemplate: field.asset(['.html'], { doc: 'A page of your own, with {{game}} where the game goes.' }),
  desktopBridge: field.asset(['.cjs', '.mjs', '.js'], {
    doc: "A Node module that answers a desktop export's requests, such as for Steam's achievements.",
  }),
  licenceFiles: field.list(
    field.asset([''], { doc: "A text file in the project, with one work's licence or credit." }),
    {
      doc: "The licences of other people's art, sound and code. They join those of the engine in every export.",
      itemLabel: 'File',
    },
  ),
  exportPresets: field.list(field.record(PRESET_FIELDS, { doc: 'One export.' }), {
    doc: 'Exports that you make again and again.',
    itemLabel: 'Preset',
  }),
};

type ExportSettings = DataOf<typeof EXPORT_SETTINGS>;

/** These name files that go into making an export, and that the game itself never loads. */
export const EXPORT_FILE_SETTINGS = ['icon', 'splash', 'pageTemplate', 'desktopBridge', 'licenceFiles'] as const;

export const exportFilesOf = (settings: ExportSettings): string[] =>
  EXPORT_FILE_SETTINGS.flatMap((name) => settings[name]).filter(Boolean);

/** What Android and Apple both take. */
const GAME_ID = /^[a-z][a-z0-9]*(?:\.[a-z][a-z0-9]*)+$/i;
/** Android makes one number of the three. */
const GAME_VERSION = /^(?:0|[1-9]\d{0,2})(?:\.(?:0|[1-9]\d{0,2})){2}$/;

export function exportFindings({ gameId, gameVersion, exportPresets }: ExportSettings): Finding[] {
  const faults: [field: string, fault: string | false][] = [
    [
      'gameId',
      gameId !== '' &&
        !GAME_ID.test(gameId) &&
        'Game id must be words of letters and digits with points between them, like com.studio.game.',
    ],
    [
      'gameVersion',
      gameVersion !== '' && !GAME_VERSION.test(gameVersion) && 'Version must be three numbers up to 999, like 1.0.0.',
    ],
    ...exportPresets.map(({ name }, i): [string, string | false] => [
      `exportPresets[${i}].name`,
      exportPresets.findIndex((other) => other.name === name) < i && `Two presets are called "${name}". Rename one.`,
    ]),
  ];
  return faults.flatMap(([field, fault]) => (fault ? { severity: 'error', field, message: fault } : []));
}

/** `size` is the icon's, once it has been measured. */
export function iconFindings(icon: string, size: Vec2 | undefined): Finding[] {
  if (!size || size[0] === size[1]) return [];
  const message = `The icon, ${icon}, is ${size[0]} by ${size[1]} pixels, so it gets empty bands to make it square. Choose a square picture.`;
  return [{ severity: 'warning', field: 'icon', message }];
}

/** An id made from a name. */
export function gameIdFor(name: string): string {
  // A letter of another alphabet is spelled as its number, so that such names still differ.
  const word = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/[^a-z0-9]/gu, (letter) => (letter.codePointAt(0) ?? 0).toString(36))
    .slice(0, 30);
  return `games.diorama.${/^[a-z]/.test(word) ? '' : 'game'}${word}`;
}

/** Likewise, with random letters that tell it from other games of that name. */
export const newGameId = (name: string): string => gameIdFor(name) + crypto.randomUUID().slice(0, 6);
