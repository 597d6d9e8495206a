import { type Files, startGame } from './projects';

export const scripted = (id: string, file: string, components: unknown[] = [], rest: object = {}) => ({
  id,
  components: [{ id: 'script', file }, ...components],
  ...rest,
});

/** A game whose object `/hero` runs this source, beside any other components, objects and files. */
export function startLua(
  source: string,
  extra: { components?: unknown[]; objects?: unknown[]; files?: Files; seed?: number } = {},
) {
  const objects = [scripted('hero', '/hero.lua', extra.components), ...(extra.objects ?? [])];
  return startGame(objects, { '/hero.lua': source, ...extra.files }, extra.seed);
}

/** What the body of an `init` prints, with values apart by spaces. It throws if the game reports anything. */
export async function printed(body: string, extra?: Parameters<typeof startLua>[1]) {
  const { log, problems } = await startLua(`function init(self) ${body} end`, extra);
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return log.map((line) => line.replaceAll('\t', ' '));
}
