import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { LIMITS } from '@diorama/engine/base/limits';
import { encodePack, GAME_DATA_GLOBAL, type GameData, packFileOf } from '@diorama/engine/bundle/packs';
import { escapeScript, gamePage, PAGE_FILE, pageAround, SCRIPT_FILE } from '@diorama/engine/bundle/page';
import { builtPath } from '../installation';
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
  const [opening, ending] = pageAround(game.title);
  yield Buffer.from(opening);
  yield* wholeScript(game, escapeScript);
  yield Buffer.from(ending);
}

/** The page comes first, since it is what marks a folder as an export, and `game.js` last, since it names the packs. */
export function filesOf(game: PackedGame): GameFile[] {
  const page = { name: PAGE_FILE, read: async () => Buffer.from(gamePage(game.title, SCRIPT_FILE)) };
  if (isSmall(game)) return [page, { name: SCRIPT_FILE, read: () => buffer(wholeScript(game)) }];
  const code = Buffer.from(engineOf(game));
  const engine = nameOf(code);
  const data = declaring({ index: game.index, engine, inline: {}, loaded: {} });
  return [
    page,
    { name: packFileOf(engine), read: async () => code },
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
