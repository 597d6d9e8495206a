export const SETTINGS_PATH = '/diorama.json';
export const SCENE_SUFFIX = '.scene.json';
export const PREFAB_SUFFIX = '.prefab.json';
/** A GUI has the shape of a scene, with a node for each object. */
export const GUI_SUFFIX = '.gui.json';
export const IMAGE_SUFFIXES = ['.png', '.jpg', '.jpeg', '.webp', '.svg'];
export const SOUND_SUFFIXES = ['.wav', '.ogg', '.opus', '.mp3'];
export const FONT_SUFFIXES = ['.ttf', '.otf', '.woff', '.woff2'];

export function hasSuffix(path: string, suffixes: readonly string[]): boolean {
  const lower = path.toLowerCase();
  return suffixes.some((suffix) => lower.endsWith(suffix.toLowerCase()));
}

export const isScenePath = (path: string): boolean => hasSuffix(path, [SCENE_SUFFIX, PREFAB_SUFFIX, GUI_SUFFIX]);

/** Such a file is no part of the project. It is read only if an import reaches it. */
export const isPackagePath = (path: string): boolean => path.includes('/node_modules/');

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** With its closing slash, so the root is `/`. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** The name before its first dot: `trail` for `/fx/trail.particles.json`. */
export const stemOf = (path: string): string => fileNameOf(path).replace(/(?<=.)\..*$/, '');

/** Windows keeps these for its devices, whatever their ending. */
export const isDeviceName = (name: string): boolean => /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);

/** Why a path cannot name a project file on every system, or undefined when it can. */
export function pathFault(path: string): string | undefined {
  if (!path.startsWith('/')) return `"${path}" must start with "/", the root of the project.`;
  if (/[\\:*?"<>|\p{Cc}]/u.test(path)) return `"${path}" holds one of \\ : * ? " < > |. Choose a name without them.`;
  const segments = path.slice(1).split('/');
  if (segments.some((segment) => segment === '' || /^\.|[. ]$/.test(segment))) {
    return `"${path}" has a part that is empty, starts with a dot, or ends in a dot or a space. Choose another name.`;
  }
  const device = segments.find(isDeviceName);
  return device && `"${path}" has the part "${device}", which Windows keeps for a device. Choose another name.`;
}

/**
 * A path as the project knows it, from one that may lack its leading slash. An accent can be part of its letter or a
 * character of its own, and macOS and git turn one form into the other, so project paths always have the first.
 */
export const rooted = (path: string): string => (path === '' || path.startsWith('/') ? path : `/${path}`).normalize();

/** How a file at `from` names `to`: `./a.ts` or `../lib/a.ts`. */
export function relativePath(from: string, to: string): string {
  let folder = folderOf(from);
  let ups = '';
  for (; !to.startsWith(folder); ups += '../') folder = folderOf(folder.slice(0, -1));
  return (ups || './') + to.slice(folder.length);
}

/** A file's name and its ending, which has two parts for kinds such as `.scene.json` and `.render.lua`. Other dots belong to the name. */
export function splitFileName(path: string): [stem: string, ending: string] {
  const name = fileNameOf(path);
  const ending = /(?<=.)(?:\.[a-z]+\.json|\.render\.lua|\.d\.ts|\.atlas\.txt|\.[^.]+)$/i.exec(name)?.[0] ?? '';
  return [name.slice(0, name.length - ending.length), ending];
}
