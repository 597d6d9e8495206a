import { isJsonObject, type Json } from '../../base/json';
import { SCENE_SUFFIX } from '../../base/paths';
import { EXPORT_SETTINGS } from './export-settings';
import { type DataOf, field } from './fields';

/** The room for objects, and for each component type, where `maxCounts` names none. */
export const DEFAULT_MAX_COUNT = 10_000;

function maxCountsFault(value: Json): string | undefined {
  if (!isJsonObject(value)) return 'must be like { "objects": 500, "sprite": 300 }';
  const bad = Object.entries(value).find(([, count]) => !Number.isInteger(count) || (count as number) < 0);
  return bad && `needs a whole number, 0 or more, for "${bad[0]}"`;
}

/** The fields of `diorama.json` that belong to no feature. */
export const CORE_SETTINGS = {
  name: field.string('Untitled', { doc: 'The title of the game.' }),
  mainScene: {
    ...field.asset([SCENE_SUFFIX], { doc: 'The scene that the game starts in.' }),
    default: '/main.scene.json',
  },
  globalScenes: field.list(field.asset([SCENE_SUFFIX], { doc: 'A scene.' }), {
    doc: 'Scenes that start before whichever one is played, and run beside it through every change of scene.',
    itemLabel: 'Scene',
    format: 2,
  }),
  designSize: field.vec2([1920, 1080], {
    doc: 'The screen that the game is designed for, in pixels.',
    section: 'Display',
    axes: ['w', 'h'],
    integer: true,
    min: 1,
  }),
  keepsShape: field.boolean(false, {
    doc: 'The game keeps the proportions of its design size in any window, between bars. Otherwise it fills the window.',
    shownWhen: ({ pixelArt }) => !pixelArt,
    format: 2,
  }),
  pixelArt: field.boolean(false, {
    doc: 'Draws the design size at the largest whole scale that fits, with bars, and everything on its pixels.',
    format: 2,
  }),
  smoothScrolling: field.boolean(false, {
    doc: "Lets the camera and sprites move by the screen's pixels, which are finer than the art's.",
    shownWhen: ({ pixelArt }) => pixelArt === true,
  }),
  background: field.color([0.055, 0.063, 0.09, 1], { doc: 'The colour behind everything.' }),
  textureFilter: field.choice('linear', ['linear', 'nearest'], {
    doc: 'How pictures are scaled: nearest keeps hard edges.',
    shownWhen: ({ pixelArt }) => pixelArt !== true,
  }),
  textureBudget: field.number(1024, {
    doc: 'The memory that loaded pictures may take. Over it, the largest are drawn at a lower resolution.',
    integer: true,
    min: 1,
    unit: 'MB',
  }),
  fullScreenButton: field.boolean(true, {
    doc: 'An export shows a full-screen button in its corner while the pointer is in use.',
  }),
  stepsPerSecond: field.number(60, {
    doc: 'How often the simulation steps. Drawing interpolates between steps.',
    section: 'Simulation',
    integer: true,
    min: 1,
    max: 1000,
    unit: 'Hz',
  }),
  maxCounts: field.custom<Record<string, number>>(
    {},
    {
      doc: 'The most objects, and components of each type, that a scene which spawns things can hold. Each is 10,000 by default.',
      widget: 'maxCounts',
      fault: maxCountsFault,
    },
  ),
  ...EXPORT_SETTINGS,
};

/** Features' own settings sit beside these; a feature reads its own through `game.settingsOf`. */
export type Settings = DataOf<typeof CORE_SETTINGS>;
