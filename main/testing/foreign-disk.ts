// Makes Node's file functions behave as the disks of other systems do. A test file mocks both modules with these.
import type * as fs from 'node:fs';
import type * as promises from 'node:fs/promises';

type Call = (...args: unknown[]) => unknown;

export const disk = {
  /** Where a path leads on the real disk. */
  resolve: (location: string): string => location,
  /** What `realpath` says of a place on the real disk. */
  report: (location: string): string => location,
  /** Runs before each change, and may throw in its place. */
  beforeChange: (_name: string, ..._locations: string[]): void => {},
};

const PLAIN = { ...disk };
export const resetDisk = (): void => void Object.assign(disk, PLAIN);

const LOOKS = ['access', 'lstat', 'stat', 'readdir', 'readFile', 'open', 'utimes'];
const CHANGES = ['mkdir', 'rm', 'rmdir', 'unlink', 'writeFile'];

const looking = (module: object, name: string): [string, Call] => [
  name,
  (location, ...rest) =>
    (module as Record<string, Call>)[name](typeof location === 'string' ? disk.resolve(location) : location, ...rest),
];

export const foreignFs = (real: typeof fs): object => ({
  ...real,
  ...Object.fromEntries(['lstatSync', 'statSync', 'existsSync'].map((name) => looking(real, name))),
});

export function foreignPromises(real: typeof promises): object {
  const changing = (name: string, pathCount: number): [string, Call] => [
    name,
    async (...args) => {
      const given = args.slice(0, pathCount) as string[];
      const locations = given.map(disk.resolve);
      disk.beforeChange(name, ...locations);
      // A rename to a name that leads to the same entry changes its spelling.
      if (name === 'rename' && locations[0] === locations[1])
        locations[1] = locations[1].replace(/[^/]+$/, () => given[1].split('/').at(-1) as string);
      return (real as unknown as Record<string, Call>)[name](...locations, ...args.slice(pathCount));
    },
  ];
  return {
    ...real,
    ...Object.fromEntries([
      ...LOOKS.map((name) => looking(real, name)),
      ...CHANGES.map((name) => changing(name, 1)),
      ...['rename', 'link', 'copyFile'].map((name) => changing(name, 2)),
    ]),
    realpath: async (location: string) => disk.report(await real.realpath(disk.resolve(location))),
  };
}
