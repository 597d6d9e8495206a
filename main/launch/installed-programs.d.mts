/** The program of an installed Chromium, Chrome or Edge, or the one that `DIORAMA_BROWSER` names. */
export function findChromium(): string | undefined;

/** Electron's program, if it has been downloaded. */
export function findElectron(installDir: string): string | undefined;

/** False on a server or in a container, where no window can open. */
export function hasDisplay(): boolean;
export function findProgram(...names: string[]): string | undefined;
