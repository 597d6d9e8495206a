import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');
const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)];

/** Every fenced block of the README and the manual. `name` has its place among its page's blocks of that language: `lua.lua.0`. */
export const SAMPLES = PAGES.filter((path) => path.endsWith('.md')).flatMap((path) => {
  const page = basename(path, '.md');
  const blocks = [...readFileSync(join(ROOT, path), 'utf8').matchAll(/^ *```(\w*)\r?\n(.*?)^ *```/gms)];
  return blocks.map(([, language, code], i) => {
    const number = blocks.slice(0, i).filter(([, earlier]) => earlier === language).length;
    return { name: `${page}.${language}.${number}`, page, language, code };
  });
});

export const samplesIn = (...languages: string[]) => SAMPLES.filter(({ language }) => languages.includes(language));

export const sampleNamed = (name: string): string => SAMPLES.find((sample) => sample.name === name)!.code;
