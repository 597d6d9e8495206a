import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: {
    'navigation.*': { options: '{ radius?: number }' },
    'navigation.find_path': { options: '{ radius?: number; nearest?: boolean }', returns: 'Vec3[] | undefined' },
    'navigation.get_path': { returns: 'Vec3[]' },
  },
  properties: { status: 'string', moving: 'boolean', velocity: 'Vec3', facing: 'Vec3' },
};
