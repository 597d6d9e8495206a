import type { ScriptTypes } from '../../document/model/script-types';
import { NUMERIC_TYPES } from './script-api/values';

const VALUE_TYPES: Record<string, string> = { number: 'number', vector3: 'Vec3', vector4: 'Vec4', quat: 'Vec4' };

const setters = (names: string[], value: string): ScriptTypes['functions'] =>
  Object.fromEntries(names.map((name) => [`gui.set_${name}`, { value }]));

export const scriptTypes: ScriptTypes = {
  declarations: `
  /** A number that stands for a node. */
  export type GuiNodeHandle = number;
  /** A vector with fewer parts leaves the others as they are. One number stands for every part. */
  export type GuiVector = Vec3Like | Vec4 | number;
  interface GuiProperties { ${Object.entries(NUMERIC_TYPES)
    .map(([name, type]) => `${name}: [${VALUE_TYPES[type]}]`)
    .join('; ')} }
  type GuiPropertyName = NamesIn<GuiProperties> | (string & {});`,
  functions: {
    'gui.*': {
      node: 'GuiNodeHandle',
      parent: 'GuiNodeHandle',
      reference: 'GuiNodeHandle',
      pos: 'GuiVector',
      size: 'GuiVector',
      position: 'GuiVector',
      enabled: 'boolean',
      property: 'GuiPropertyName',
      values: 'TextValues',
      complete_function: '(node: GuiNodeHandle) => void',
    },
    ...setters(
      Object.entries(NUMERIC_TYPES).flatMap(([name, type]) => (type === 'number' ? [] : name)),
      'GuiVector',
    ),
    ...setters(
      ['markup', 'unicode_layout', 'line_break', 'visible', 'inherit_alpha', 'clipping_inverted', 'clipping_visible'],
      'boolean',
    ),
    'gui.clone_tree': { returns: 'Record<string, GuiNodeHandle>' },
    'gui.get_tree': { returns: 'Record<string, GuiNodeHandle>' },
    'gui.get_layouts': { returns: 'Record<string, Vec3>' },
    'gui.show_keyboard': { type: 'string', autoclose: 'boolean' },
    'gui.get': [
      '(node: GuiNodeHandle, property: Exclude<NamesIn<GuiProperties>, keyof GuiProperties>): number',
      '<Name extends GuiPropertyName>(node: GuiNodeHandle, property: Name): Agreed<TypesIn<GuiProperties, Name>>',
    ],
    'gui.set': { value: 'GuiVector' },
    'gui.animate': [
      '(node: GuiNodeHandle, property: GuiPropertyName, to: GuiVector, easing: EasingLike, duration: number, delay?: number, completeFunction?: (node: GuiNodeHandle) => void, playback?: number): Promise<boolean>',
      "(node: GuiNodeHandle, property: GuiPropertyName, options: Omit<AnimateOptions<GuiVector>, 'onComplete'> & { onComplete?(node: GuiNodeHandle): void }): Promise<boolean>",
    ],
    'gui.get_text_metrics': { returns: 'TextMetrics' },
    'gui.get_text_metrics_from_node': { returns: 'TextMetrics' },
    'gui.play_flipbook': { animation: 'Named<AnimationName>', options: '{ offset?: number; playback_rate?: number }' },
    'gui.play_particlefx': { listener: '(node: GuiNodeHandle, emitter: number, state: number) => void' },
    'gui.stop_particlefx': { options: '{ clear?: boolean }' },
  },
  fields: { changes: 'Record<string, unknown>' },
  properties: { fonts: 'string', textures: 'string', materials: 'string' },
};
