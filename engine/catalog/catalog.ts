import { schema as atlas } from '../assets/atlas/schema';
import { schema as image } from '../assets/image/schema';
import { schema as material } from '../assets/material/authoring';
import { schema as resource } from '../assets/resource/schema';
import { Registry } from '../document/model/registry';
import type { FeatureSchema } from '../document/schema/schema';
import { schema as animator } from '../features/animator/schema';
import { schema as camera } from '../features/camera/schema';
import { schema as extension } from '../features/extension/schema';
import { schema as factory } from '../features/factory/schema';
import { schema as gui } from '../features/gui/schema';
import { schema as label } from '../features/label/authoring';
import { schema as light } from '../features/light/schema';
import { schema as mesh } from '../features/mesh/schema';
import { schema as metadata } from '../features/metadata/schema';
import { schema as model } from '../features/model/schema';
import { schema as particles } from '../features/particles/schema';
import { schema as physics } from '../features/physics/schema';
import { schema as renderScript } from '../features/render-script/authoring';
import { schema as rive } from '../features/rive/schema';
import { schema as sound } from '../features/sound/schema';
import { schema as spine } from '../features/spine/schema';
import { schema as sprite } from '../features/sprite/schema';
import { schema as tilemap } from '../features/tilemap/schema';
import { schema as lua } from '../scripting/lua/schema';
import { schema as input } from '../scripting/stdlib/input/schema';
import { schema as stdlib } from '../scripting/stdlib/schema';
import { schema as tween } from '../scripting/stdlib/tween/schema';
import { schema as zlib } from '../scripting/stdlib/zlib/schema';
import { schema as typescript } from '../scripting/typescript/authoring';

/**
 * Every feature, in the order that games install them. Each is a folder of the same name beside this file, with a
 * `schema.ts`, and a `simulation.ts` and a `drawing.ts` if it needs them; those two are found by their names.
 */
export const FEATURES: readonly FeatureSchema[] = [
  stdlib,
  input,
  lua,
  zlib,
  factory,
  material,
  atlas,
  sprite,
  label,
  gui,
  light,
  resource,
  image,
  mesh,
  model,
  tilemap,
  tween,
  animator,
  sound,
  metadata,
  physics,
  camera,
  particles,
  typescript,
  extension,
  rive,
  spine,
  renderScript,
];

export function createRegistry(): Registry {
  return new Registry(FEATURES);
}
