// What a game is called and looks like before it runs. Every target takes these from here.

import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { clamp } from '@diorama/engine/base/math/scalar';
import { decodeText } from '@diorama/engine/base/text';
import { GAME_MARK, type PageLook } from '@diorama/engine/bundle/page';
import { gameIdFor } from '@diorama/engine/document/schema/export-settings';
import type { Settings } from '@diorama/engine/document/schema/settings';
import { builtPath } from '../installation';
import { Refusal } from '../refusal';
import type { ExportAssets } from './export-assets';
import { type Icon, iconFrom, type Rgb } from './icons';

const TAB_ICON_SIDE = 64;
/** The splash is inside the page, so that it shows before anything else has arrived. */
const MAX_SPLASH_BYTES = 2_000_000;

export interface GameLook {
  title: string;
  /** Like com.studio.game. A game without one of its own gets one from its name. */
  id: string;
  /** Three numbers. */
  version: string;
  /** The game's own, or else Diorama's. */
  icon: Icon;
  background: Rgb;
  orientation: 'landscape' | 'portrait' | 'any';
  page: PageLook;
}

export const hexOf = (color: Rgb): string => `#${Buffer.from(color).toString('hex')}`;

function templateIn(bytes: Uint8Array, path: string): string {
  const template = decodeText(path, bytes);
  const count = template.split(GAME_MARK).length - 1;
  if (count === 1) return template;
  const cure = count === 0 ? 'Put it in the element that the game is to fill.' : `It has ${count}: remove the others.`;
  throw new Refusal(`The page template, ${path}, must have ${GAME_MARK} once. ${cure}`);
}

function splashUrlOf(bytes: Uint8Array, path: string): string {
  if (bytes.length > MAX_SPLASH_BYTES)
    throw new Refusal(
      `The splash, ${path}, is over ${MAX_SPLASH_BYTES / 1e6} MB, and would delay the game. Save it smaller, or as WebP or JPEG.`,
    );
  const type = extname(path).slice(1).toLowerCase().replace('jpg', 'jpeg');
  return `data:image/${type};base64,${Buffer.from(bytes).toString('base64')}`;
}

export async function lookOf(settings: Settings, assets: Pick<ExportAssets, 'readWhole'>): Promise<GameLook> {
  const { name: title, designSize, pixelArt } = settings;
  const fileOf = async <T>(path: string, parse: (bytes: Uint8Array, path: string) => T): Promise<T | undefined> =>
    path ? parse(await assets.readWhole(path), path) : undefined;
  const [red, green, blue] = settings.background.map((part) => Math.round(255 * clamp(part, 0, 1)));
  const background: Rgb = [red, green, blue];
  const [icon, splash] = [await fileOf(settings.icon, iconFrom), await fileOf(settings.splash, splashUrlOf)];
  const ownIcon = await readFile(builtPath('player', 'wrappers', 'icon.png'));
  const version = settings.gameVersion || '1.0.0';
  const designed = designSize[0] >= designSize[1] ? 'landscape' : 'portrait';
  return {
    title,
    id: settings.gameId || gameIdFor(title),
    version,
    icon: icon ?? ((side, shape) => iconFrom(ownIcon, 'icon.png')(side, shape)),
    background,
    orientation: settings.orientation === 'asDesigned' ? designed : settings.orientation,
    page: {
      title,
      version,
      icon: icon && `data:image/png;base64,${icon(TAB_ICON_SIDE).toString('base64')}`,
      splash: splash ? { src: splash, background: hexOf(background), isPixelArt: pixelArt } : undefined,
      template: await fileOf(settings.pageTemplate, templateIn),
    },
  };
}
