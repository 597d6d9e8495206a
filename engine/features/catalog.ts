import { Registry } from '../document/registry';
import type { FeatureSchema } from '../document/schema';
import { schema as animator } from './animator/schema';
import { schema as atlas } from './atlas/schema';
import { schema as camera } from './camera/schema';
import { schema as extension } from './extension/schema';
import { schema as factory } from './factory/schema';
import { schema as gui } from './gui/schema';
import { schema as image } from './image/schema';
import { schema as input } from './input/schema';
import { schema as label } from './label/authoring';
import { schema as light } from './light/schema';
import { schema as material } from './material/authoring';
import { schema as mesh } from './mesh/schema';
import { schema as metadata } from './metadata/schema';
import { schema as model } from './model/schema';
import { schema as particles } from './particles/schema';
import { schema as physics } from './physics/schema';
import { schema as rendering } from './rendering/authoring';
import { schema as resource } from './resource/schema';
import { schema as rive } from './rive/schema';
import { schema as script } from './script/schema';
import { schema as scripting } from './scripting/schema';
import { schema as sound } from './sound/schema';
import { schema as spine } from './spine/schema';
import { schema as sprite } from './sprite/schema';
import { schema as tilemap } from './tilemap/schema';
import { schema as tween } from './tween/schema';
import { schema as typescript } from './typescript/authoring';
import { schema as zlib } from './zlib/schema';

/**
 * Every feature, in the order that games install them. Each is a folder of the same name beside this file, with a
 * `schema.ts`, and a `simulation.ts` and a `drawing.ts` if it needs them; those two are found by their names.
 */
export const FEATURES: readonly FeatureSchema[] = [
  scripting,
  input,
  script,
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
  rendering,
];

export function createRegistry(): Registry {
  return new Registry(FEATURES);
}
