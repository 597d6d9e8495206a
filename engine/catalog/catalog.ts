import { schema as atlas } from '../assets/atlas/schema';
import { schema as image } from '../assets/image/schema';
import { schema as material } from '../assets/material/schema';
import { schema as resource } from '../assets/resource/schema';
import type { FeatureSchema } from '../document/model/feature-schema';
import { Registry } from '../document/model/registry';
import { schema as animator } from '../features/animator/schema';
import { schema as camera } from '../features/camera/schema';
import { schema as controls } from '../features/controls/schema';
import { schema as defoldLifecycle } from '../features/defold-lifecycle/schema';
import { schema as extension } from '../features/extension/schema';
import { schema as factory } from '../features/factory/schema';
import { schema as gui } from '../features/gui/schema';
import { schema as guiLayout } from '../features/gui-layout/schema';
import { schema as hitFlash } from '../features/hit-flash/schema';
import { schema as label } from '../features/label/schema';
import { schema as light } from '../features/light/schema';
import { schema as locale } from '../features/locale/schema';
import { schema as mesh } from '../features/mesh/schema';
import { schema as metadata } from '../features/metadata/schema';
import { schema as model } from '../features/model/schema';
import { schema as navigation } from '../features/navigation/schema';
import { schema as particles } from '../features/particles/schema';
import { schema as path } from '../features/path/schema';
import { schema as physics } from '../features/physics/schema';
import { schema as pixelArt } from '../features/pixel-art/schema';
import { schema as playerSettings } from '../features/player-settings/schema';
import { schema as rebinding } from '../features/rebinding/schema';
import { schema as renderScript } from '../features/render-script/schema';
import { schema as richText } from '../features/rich-text/schema';
import { schema as rive } from '../features/rive/schema';
import { schema as sceneChange } from '../features/scene-change/schema';
import { schema as screenEffects } from '../features/screen-effects/schema';
import { schema as shadows } from '../features/shadows/schema';
import { schema as sound } from '../features/sound/schema';
import { schema as spine } from '../features/spine/schema';
import { schema as sprite } from '../features/sprite/schema';
import { schema as stateMachine } from '../features/state-machine/schema';
import { schema as store } from '../features/store/schema';
import { schema as tables } from '../features/tables/schema';
import { schema as tilemap } from '../features/tilemap/schema';
import { schema as timeScale } from '../features/time-scale/schema';
import { schema as trail } from '../features/trail/schema';
import { schema as typesetting } from '../features/typesetting/schema';
import { schema as widgets } from '../features/widgets/schema';
import { schema as ySort } from '../features/y-sort/schema';
import { schema as lua51 } from '../scripting/lua/lua51/schema';
import { schema as lua } from '../scripting/lua/schema';
import { schema as input } from '../scripting/stdlib/input/schema';
import { schema as stdlib } from '../scripting/stdlib/schema';
import { schema as tween } from '../scripting/stdlib/tween/schema';
import { schema as zlib } from '../scripting/stdlib/zlib/schema';
import { schema as typescript } from '../scripting/typescript/schema';
import type { Feature } from './feature';
import { FIRST_FEATURES } from './first-features';
import { byFeature } from './folders';
import { SCRIPT_APIS } from './script-apis';

/** Every feature, in the order that games install them. Its other files are found by their names: see `feature.ts`. */
const SCHEMAS: readonly FeatureSchema[] = [
  stdlib,
  input,
  lua51,
  lua,
  zlib,
  factory,
  material,
  atlas,
  sprite,
  label,
  typesetting,
  richText,
  gui,
  light,
  resource,
  image,
  mesh,
  model,
  tilemap,
  tween,
  animator,
  stateMachine,
  sound,
  metadata,
  physics,
  controls,
  navigation,
  path,
  camera,
  particles,
  typescript,
  extension,
  rive,
  spine,
  renderScript,
  ySort,
  shadows,
  trail,
  hitFlash,
  store,
  sceneChange,
  defoldLifecycle,
  timeScale,
  guiLayout,
  // A capture takes input before widgets do.
  rebinding,
  widgets,
  locale,
  tables,
  playerSettings,
  // These two come last, since each works on the picture that all before it have drawn.
  screenEffects,
  pixelArt,
];

const AUTHORING = byFeature(
  import.meta.glob<Feature['authoring']>('../{scripting,assets,features}/**/authoring.ts', {
    import: 'authoring',
    eager: true,
  }),
);

const SCRIPT_TYPES = byFeature(
  import.meta.glob<Feature['scriptTypes']>('../{scripting,assets,features}/**/script-types.ts', {
    import: 'scriptTypes',
    eager: true,
  }),
);

const modulesOf = (isMeant: (feature: string) => boolean): string[] =>
  SCRIPT_APIS.flatMap(({ feature, modules }) => (isMeant(feature) ? modules.map((module) => module.name) : []));

const FIRST_MODULES = modulesOf((feature) => FIRST_FEATURES.has(feature));

/** A module that a newer feature only adds to is not its own, and so never gives way. */
const scriptModulesOf = (name: string): string[] =>
  modulesOf((feature) => feature === name).filter(
    (module) => FIRST_FEATURES.has(name) || !FIRST_MODULES.includes(module),
  );

/** The schemas as the editor and the command line use them. A game carries only what `schema.ts` itself exports. */
export const FEATURES: readonly FeatureSchema[] = SCHEMAS.map((schema) => ({
  ...schema,
  ...AUTHORING.get(schema.name),
  scriptTypes: SCRIPT_TYPES.get(schema.name),
  scriptModules: scriptModulesOf(schema.name),
  givesWay: !FIRST_FEATURES.has(schema.name),
}));

export function createRegistry(): Registry {
  return new Registry(FEATURES);
}
