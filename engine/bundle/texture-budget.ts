import { own } from '../base/json';
import type { Vec2 } from '../base/math/quaternion';
import { hasSuffix, SCENE_SUFFIX } from '../base/paths';
import type { Problem } from '../base/problem';
import { longestSideWithin, MEGABYTE, textureBytes } from '../base/texture-size';
import type { Bundle } from '../world/bundle';
import { filesOfScene } from '../world/manifest';

const bytesOf = (sizes: readonly Vec2[]): number => sizes.reduce((sum, size) => sum + textureBytes(size), 0);

/** Warns of each scene whose pictures, with those of the first scene, are over the budget. It counts from their sizes. */
export function textureBudgetProblems(bundle: Bundle): Problem[] {
  const { manifest, settings, scene: first } = bundle;
  const sizesOf = (paths: Iterable<string>): Vec2[] =>
    Array.from(paths, (path) => own(manifest, path)?.size).filter((size) => size !== undefined);
  const budget = settings.textureBudget * MEGABYTE;
  if (bytesOf(sizesOf(Object.keys(manifest))) <= budget) return [];
  const always = filesOfScene(bundle, first);
  const problemsOf = (file: string): Problem[] => {
    const sizes = sizesOf(new Set([...always, ...filesOfScene(bundle, file)]));
    if (bytesOf(sizes) <= budget) return [];
    const message =
      `Its pictures take ${Math.ceil(bytesOf(sizes) / MEGABYTE)} MB when they are loaded, over the texture budget of ` +
      `${settings.textureBudget} MB, so none is drawn with more than ${longestSideWithin(sizes, budget)} pixels a side. ` +
      'Make them smaller, move some to a scene of their own, or raise textureBudget in diorama.json.';
    return [{ severity: 'warning', file, message }];
  };
  // When the first scene is over it, so is every other.
  const ofFirst = problemsOf(first);
  const scenes = Object.keys(bundle.scenes).filter((path) => hasSuffix(path, [SCENE_SUFFIX]));
  return ofFirst.length > 0 ? ofFirst : scenes.flatMap(problemsOf);
}
