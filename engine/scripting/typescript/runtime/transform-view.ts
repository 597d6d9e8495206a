import { quatToEuler } from '../../../base/math/quaternion';
import type { Entity } from '../../../world/entity';
import type { World } from '../../../world/world';
import { numbersOf } from '../../api/values';
import { AxesView, PositionView, requireFinite } from './vector-views';

/** An object's transform as game code sees it. Writes take effect at once. */
export class TransformView {
  readonly #world: World;
  readonly #entity: Entity;
  readonly #position: PositionView;

  constructor(world: World, entity: Entity) {
    this.#world = world;
    this.#entity = entity;
    this.#position = new PositionView(world, entity);
  }

  get position(): PositionView {
    return this.#position;
  }
  set position(value: unknown) {
    this.position.assign(value);
  }
  get rotation(): AxesView {
    return new AxesView(this.#world, this.#entity, 'rotation');
  }
  set rotation(value: unknown) {
    if (numbersOf(value)?.length !== 4)
      throw new Error('rotation is a quaternion { x, y, z, w }. For degrees about z, set angle.');
    this.rotation.assign(value);
  }
  get scale(): AxesView {
    return new AxesView(this.#world, this.#entity, 'scale');
  }
  set scale(value: unknown) {
    this.scale.assign(typeof value === 'number' ? [value, value] : value);
  }
  /** Degrees counter-clockwise about z. */
  get angle(): number {
    this.#world.requireAlive(this.#entity);
    return quatToEuler(this.#world.transforms.rotation(this.#entity))[2];
  }
  set angle(degrees: number) {
    this.#world.requireAlive(this.#entity);
    this.#world.transforms.setAngle(this.#entity, requireFinite('angle', degrees));
  }
  get worldPosition(): { x: number; y: number; z: number } {
    this.#world.requireAlive(this.#entity);
    const [x, y, z] = this.#world.transforms.worldPosition(this.#entity);
    return Object.freeze({ x, y, z });
  }

  toJSON(): object {
    return { position: this.position, angle: this.angle, scale: this.scale };
  }
}

// A misspelt field is an error. It is caught here since sealing each view would cost more than all else that it does.
Object.setPrototypeOf(
  TransformView.prototype,
  new Proxy(
    {},
    {
      set(_, name): never {
        throw new TypeError(`Transform has no field "${String(name)}". It has position, rotation, scale and angle.`);
      },
    },
  ),
);
