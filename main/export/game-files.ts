import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { LIMITS } from '@diorama/engine/base/limits';
import { encodePack, GAME_DATA_GLOBAL, type GameData, packFileOf } from '@diorama/engine/bundle/packs';
import {
  escapeScript,
  LICENCES_FILE,
  PAGE_FILE,
  type PageLook,
  pageAround,
  SCRIPT_FILE,
} from '@diorama/engine/bundle/page';
import { builtPath } from '../installation';
import { licencesText } from './licences';
import { nameOf } from './pack-layout';
import type { PackedGame } from './packed-game';

/** One file of a folder or a zip. Its bytes are made only when they are asked for. */
export interface GameFile {
  /** From the export's folder, with slashes. */
  name: string;
  /** Its name is a hash of its content, which is mostly compressed already. */
  isPack?: boolean;
  read(): Promise<Uint8Array>;
}

export const dataBytesOf = ({ packs }: PackedGame): number => [...packs.values()].reduce((sum, size) => sum + size, 0);

export const isSmall = (game: PackedGame): boolean => dataBytesOf(game) <= LIMITS.smallGameBytes;

const declaring = (data: GameData): string => `globalThis.${GAME_DATA_GLOBAL}=${JSON.stringify(data)};\n`;
const engineOf = ({ features, core }: PackedGame): string => [...features.values(), core].join('\n');

/** The whole game as one script. What the user wrote is in base64, where no text can be taken for code or markup. */
export async function* wholeScript(game: PackedGame, embed = (code: string): string => code): AsyncGenerator<Buffer> {
  yield Buffer.from(declaring({ index: game.index, inline: {}, loaded: {} }));
  for (const name of game.packs.keys()) {
    const text = Buffer.from(await game.readPack(name)).toString('base64');
    yield Buffer.from(`${GAME_DATA_GLOBAL}.inline["${name}"]="${text}";\n`, 'latin1');
  }
  yield Buffer.from(embed(engineOf(game)));
}

export async function* wholePage(game: PackedGame): AsyncGenerator<Buffer> {
  const [opening, ending] = pageAround(game.look.page);
  yield Buffer.from(opening);
  yield* wholeScript(game, escapeScript);
  yield Buffer.from(ending);
  yield Buffer.from(`<script type="text/plain" id="licences">\n${escapeScript(licencesText(game.notices))}</script>\n`);
}

export const fileOf = (name: string, content: string | Uint8Array): GameFile => ({
  name,
  read: async () => Buffer.from(content),
});

/** The page comes first, since it is what marks a folder as an export, and `game.js` last, since it names the packs. */
export function filesOf(game: PackedGame, src = SCRIPT_FILE): GameFile[] {
  const first = [
    fileOf(PAGE_FILE, pageAround(game.look.page, src).join('')),
    fileOf(LICENCES_FILE, licencesText(game.notices)),
  ];
  if (isSmall(game)) return [...first, { name: SCRIPT_FILE, read: () => buffer(wholeScript(game)) }];
  const code = Buffer.from(engineOf(game));
  const engine = nameOf(code);
  const data = declaring({ index: game.index, engine, inline: {}, loaded: {} });
  return [
    ...first,
    fileOf(packFileOf(engine), code),
    ...Array.from(game.packs.keys(), (name) => ({
      name: packFileOf(name),
      isPack: true,
      read: async () => encodePack(name, await game.readPack(name)),
    })),
    {
      name: SCRIPT_FILE,
      read: async () => Buffer.from(data + (await readFile(builtPath('player', 'loader.js'), 'utf8'))),
    },
  ];
}

export function withPage(game: PackedGame, changes: Partial<PageLook>): PackedGame {
  return { ...game, look: { ...game.look, page: { ...game.look.page, ...changes } } };
}
