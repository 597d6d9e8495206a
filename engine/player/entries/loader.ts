// The `game.js` of a large export. It is small, since it is the one script that changes with every export.

import { GAME_DATA_GLOBAL } from '../../bundle/packs';
import { runPack, shared } from '../export-files';

const { src } = document.currentScript as HTMLScriptElement;
shared.dioramaLocate ??= async (file): Promise<string> => new URL(file, src).href;
void runPack(shared[GAME_DATA_GLOBAL].engine ?? '', () => {
  if (!('diorama' in window)) throw new Error('The engine has not run.');
});
