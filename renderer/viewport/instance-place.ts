import { type Affine, compose, decompose, invert, multiply, transformPoint } from '@diorama/engine/base/math/affine';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { poseOf, worldMatrixAt } from '@diorama/engine/document/model/expansion';
import type { Viewpoint } from './viewpoint';

type Sight = Pick<Viewpoint, 'x' | 'y' | 'zoom'>;

const rootPoseOf = (scene: ExpandedScene, address: string): ReturnType<typeof poseOf> =>
  poseOf(scene.get(address)?.asRoot?.root?.values ?? {});

/** Takes a prefab's own space to that of a scene with an instance of it. Undefined if a scale of 0 is in the way. */
export function placeOfInstance(scene: ExpandedScene, address: string): Affine | undefined {
  // The instance's transform stands in for that of the prefab's root.
  const fromRoot = scene.get(address) && invert(compose(rootPoseOf(scene, address)));
  const place = fromRoot && multiply(worldMatrixAt(scene.project, scene.path, scene.scene, address), fromRoot);
  return place && invert(place) ? place : undefined;
}

/** The view of a prefab in which an instance's origin stays where it is `seen` on the screen, at the height that it has. */
export function viewInPlace(scene: ExpandedScene, address: string, seen: Sight): Sight | undefined {
  const place = placeOfInstance(scene, address);
  if (!place) return undefined;
  const [rootX, rootY] = rootPoseOf(scene, address).position;
  const [x, y] = transformPoint(place, rootX, rootY);
  const scale = Math.abs(decompose(place).scale[1]);
  return { x: rootX + (seen.x - x) / scale, y: rootY + (seen.y - y) / scale, zoom: seen.zoom * scale };
}
