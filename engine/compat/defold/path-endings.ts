import { FONT_SUFFIXES, IMAGE_SUFFIXES, rooted } from '../../base/paths';

/** Defold's endings for a kind of file, as source and as compiled, and ours. */
const ENDINGS: [RegExp, string][] = [
  [/\.(tilesource|t\.texturesetc)$/, '.tilesource.atlas.json'],
  [/\.(atlas|(a\.)?texturesetc)$/, '.atlas.json'],
  [/\.goc?$/, '.prefab.json'],
  [/\.collectionc?$/, '.scene.json'],
  [/\.(material|buffer|font|cubemap)c?$/, '.$1.json'],
  [/\.texturec$/, '.png'],
];

/** By the function of `resource` that names one: the files that a script's property of that kind takes. */
export const RESOURCE_KINDS: Record<string, readonly string[]> = {
  atlas: ['.atlas.json'],
  buffer: ['.buffer.json'],
  font: ['.font.json', ...FONT_SUFFIXES],
  material: ['.material.json'],
  texture: [...IMAGE_SUFFIXES, '.cubemap.json'],
  tile_source: ['.atlas.json', '.tileset.json'],
};

/** The project path that a script means, which it may write with one of Defold's endings. */
export function resourcePath(written: string): string {
  const [ending, ours] = ENDINGS.find(([pattern]) => pattern.test(written)) ?? [];
  return rooted(ending ? written.replace(ending, ours as string) : written);
}
