/** The worker of an installed web game finds an `InstalledGame` under this name. */
export const INSTALLED_GAME_GLOBAL = 'dioramaInstalledGame';

export interface InstalledGame {
  /** A hash of all its files. The page has it in the address of its script. */
  version: string;
  /** Of `game.js`, in hexadecimal. Packs are named by their contents, so with the page this settles the version of every part. */
  scriptSha256: string;
  /** From the game's folder. */
  files: string[];
}
