import { hasSuffix } from '../../base/paths';
import { soundValues } from '../../document/checks/validation';
import type { ScriptTypes } from '../../document/model/script-types';
import { type Constant, MATERIAL_SUFFIX, readMaterial } from './format';

const CONSTANT_TYPES: Record<Constant['type'], string> = {
  number: 'number',
  vec2: 'Vec3',
  vec3: 'Vec3',
  vec4: 'Vec4',
  color: 'Vec4',
  mat4: 'Matrix4',
};

export const scriptTypes: ScriptTypes = {
  fields: { constants: 'Record<string, number | number[]>' },
  *projectProperties(project) {
    for (const path of [...project.registry.builtIns.keys(), ...project.files.keys()]) {
      const values = hasSuffix(path, [MATERIAL_SUFFIX]) && soundValues(project, path);
      for (const { name, type } of values ? readMaterial(values).constants : []) yield [name, CONSTANT_TYPES[type]];
    }
  },
};
