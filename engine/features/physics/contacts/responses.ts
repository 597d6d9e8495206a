import type { Vec3 } from '../../../base/math/quaternion';
import type { Overlap } from '../state';

/** The data of `trigger_response`. Messages keep Defold's names; `other` is the other object's entity. */
export interface TriggerResponse extends Overlap {
  own_group: string;
  enter: boolean;
}

/** The data of `collision_response`, sent in each step that two collision objects touch or overlap. */
export interface CollisionResponse extends Overlap {
  own_group: string;
  other_position: Vec3;
}

/** The data of `contact_point_response`, sent in each step for each point where two solid ones touch. */
export interface ContactPointResponse extends CollisionResponse {
  position: Vec3;
  /** From the other object toward this one. */
  normal: Vec3;
  /** The other's velocity less this one's. */
  relative_velocity: Vec3;
  /** How deep they overlap. Moving by `normal * distance` parts them. */
  distance: number;
  applied_impulse: number;
  life_time: number;
  mass: number;
  other_mass: number;
}
