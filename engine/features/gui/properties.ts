import { coerceConstant, readMaterial } from '../../assets/material/format';
import { own } from '../../base/json';
import type { Quat } from '../../base/math/quaternion';
import { didYouMean } from '../../base/suggest';
import { anglesOfQuat, quatOfAngles } from '../../compat/defold/euler-order';
import type { Property } from '../../scripting/api/api';
import { hasTag, kindOf, numbersOf, quat, type ScriptValue, vector3, vector4 } from '../../scripting/api/values';
import type { Bundle } from '../../world/bundle';
import type { GuiNode, GuiState } from './nodes';

/** By a script's name for it, the field of the node. */
export const NUMERIC_PROPERTIES = {
  position: 'position',
  rotation: 'euler',
  euler: 'euler',
  scale: 'scale',
  color: 'color',
  outline: 'outline',
  shadow: 'shadow',
  size: 'size',
  slice9: 'slice9',
  fill_angle: 'fillAngle',
  inner_radius: 'innerRadius',
  leading: 'leading',
  tracking: 'tracking',
  visible_characters: 'visibleCharacters',
  reveal_speed: 'revealSpeed',
} as const;

/** A vector with fewer parts leaves the others as they are. One number stands for every part. */
function merged(name: string, old: number | number[], value: ScriptValue): number | number[] {
  const parts = typeof value === 'number' ? [old].flat().map(() => value) : numbersOf(value);
  if (!parts)
    throw new Error(`${name} must be a ${typeof old === 'number' ? 'number' : 'vector'}, not ${kindOf(value)}.`);
  if (!parts.every(Number.isFinite)) throw new Error(`${name} must be finite, not NaN or infinity.`);
  return typeof old === 'number' ? parts[0] : old.map((part, i) => parts[i] ?? part);
}

const shown = (value: number | number[]): ScriptValue =>
  typeof value === 'number' ? value : value.length === 4 ? vector4(value) : vector3(value);

function wholeProperty(bundle: Bundle, state: GuiState, node: GuiNode, name: string): Property {
  const field = own(NUMERIC_PROPERTIES, name);
  if (field) {
    return {
      get: () => (name === 'rotation' ? quat(quatOfAngles(node.euler, state.eulerOrder)) : shown(node[field])),
      set(value) {
        const given =
          field === 'euler' && hasTag(value, 'quat') ? anglesOfQuat(numbersOf(value) as Quat, state.eulerOrder) : value;
        const next = merged(name, node[field], given);
        // An automatic size is the picture's to give.
        const isAutomatic = node.sizeMode === 'auto' && (node.image || node.atlas || node.madeTexture);
        if (field !== 'size' || !isAutomatic) Reflect.set(node, field, next);
      },
    };
  }
  const material = own(bundle.data, node.material || state.settings.material);
  const constants = material ? readMaterial(material).constants : [];
  const constant = constants.find((each) => each.name === name);
  if (!constant) {
    const names = [...Object.keys(NUMERIC_PROPERTIES), ...constants.map((each) => each.name)];
    throw new Error(
      `A node has no property "${name}".${didYouMean(name, names) || ` Choose from ${names.join(', ')}.`}`,
    );
  }
  const read = (): number | number[] => coerceConstant(constant.type, own(node.constants, name) ?? constant.value);
  return {
    get: () => shown(read()),
    set(value) {
      node.constants = { ...node.constants, [name]: merged(name, read(), value) };
    },
  };
}

/** A number or vector of a node or a constant of its material, or a part of one, as in `color.w`. */
export function nodeProperty(bundle: Bundle, state: GuiState, node: GuiNode, path: string): Property {
  const [name, part] = path.split(/\.(.*)/);
  // The parts of a rotation are degrees.
  const whole = wholeProperty(bundle, state, node, name === 'rotation' && part ? 'euler' : name);
  if (part === undefined) return whole;
  const index = ['x', 'y', 'z', 'w'].indexOf(part);
  const read = (): number[] => numbersOf(whole.get()) ?? [];
  if (read()[index] === undefined) throw new Error(`"${name}" has no part "${part}".`);
  return { get: () => read()[index], set: (value) => whole.set(read().with(index, merged(path, 0, value) as number)) };
}
