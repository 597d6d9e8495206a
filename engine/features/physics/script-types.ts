import { camelCase } from '../../base/letter-case';
import type { ScriptTypes } from '../../document/model/script-types';
import { scriptTypeOfFields } from '../../scripting/api/field-types';
import { jointType } from './schema';
import { SHAPE_FIELDS } from './shapes';

const RAY = 'from: Vec3Like, to: Vec3Like, groups?: readonly string[]';
const PROPERTIES = {
  linear_velocity: 'Vec3',
  angular_velocity: 'Vec3',
  grounded: 'boolean',
  on_wall: 'boolean',
  on_ceiling: 'boolean',
  speed: 'number',
  vertical_speed: 'number',
  facing: 'Vec3',
  floor_normal: 'Vec3',
  wall_normal: 'Vec3',
  ground: 'string',
};

export const scriptTypes: ScriptTypes = {
  declarations: `
  export interface Overlap { id: string; group: string }
  export interface RayHit extends Overlap { position: Vec3; normal: Vec3; fraction: number }
  export interface QueryOptions { triggers?: boolean; ignore?: Address }
  export interface ShapeSize { dimensions?: Vec3; diameter?: number; height?: number }
  interface ContactSide extends Overlap { instance_position: Vec3; position: Vec3; normal: Vec3; relative_velocity: Vec3; mass: number }
  export type PhysicsEvent =
    | { type: 'trigger_event'; enter: boolean; a: Overlap; b: Overlap }
    | { type: 'collision_event'; a: Overlap & { position: Vec3 }; b: Overlap & { position: Vec3 } }
    | { type: 'contact_point_event'; distance: number; applied_impulse: number; a: ContactSide; b: ContactSide };
  type ShapeTable = Options<${scriptTypeOfFields(SHAPE_FIELDS)}>;
  type JointTable = ${scriptTypeOfFields(jointType.fields)};`,
  functions: {
    'physics.*': { groups: 'readonly string[]', properties: 'Options<JointTable>' },
    'physics.raycast': [
      `(${RAY}): RayHit | undefined`,
      `(${RAY.replace('?', '')} | undefined, options: { all?: boolean }): RayHit[] | undefined`,
    ],
    'physics.shape_cast': [
      `(shape: ShapeTable, ${RAY}, options?: QueryOptions & { all?: false }): RayHit | undefined`,
      `(shape: ShapeTable, ${RAY}, options?: QueryOptions & { all: true }): RayHit[]`,
    ],
    'physics.overlap': { shape: 'ShapeTable', options: 'QueryOptions', returns: 'Overlap[]' },
    'physics.overlap_point': { options: 'QueryOptions', returns: 'Overlap[]' },
    'physics.set_event_listener': { callback: '(events: PhysicsEvent[]) => void' },
    'physics.set_listener': { callback: "(type: PhysicsEvent['type'], event: PhysicsEvent) => void" },
    'physics.get_shape': { returns: 'ShapeSize & { type: string }' },
    'physics.set_shape': { table: 'Options<ShapeSize> & { type?: string }' },
    'physics.get_joint_properties': { returns: 'JointTable' },
  },
  messages: {
    collision_response: 'group: string',
    trigger_response: 'group: string',
    contact_point_response: 'group: string',
  },
  properties: Object.fromEntries(
    Object.entries(PROPERTIES).flatMap(([name, type]) => [
      [name, type],
      [camelCase(name), type],
    ]),
  ),
};
