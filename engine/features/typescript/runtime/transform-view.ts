import { quatToEuler } from '../../../math/quaternion';
import { numbersOf } from '../../../scripting/values';
import { type Entity, indexOf } from '../../../world/entity';
import type { World } from '../../../world/world';

type Column = 'positions' | 'rotations' | 'scales';

const AXES = ['x', 'y', 'z', 'w'];

function requireFinite(name: string, value: unknown): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw new Error(`${name} must be a finite number, not ${String(value)}.`);
}

/** A position, rotation or scale that reads and writes the world's own columns. */
class VectorView {
  readonly #world: World;
  readonly #entity: Entity;
  readonly #column: Column;
  readonly #size: number;

  constructor(world: World, entity: Entity, column: Column) {
    this.#world = world;
    this.#entity = entity;
    this.#column = column;
    this.#size = column === 'rotations' ? 4 : 3;
  }

  get x(): number {
    return this.#read(0);
  }
  set x(value: number) {
    this.#write(0, value);
  }
  get y(): number {
    return this.#read(1);
  }
  set y(value: number) {
    this.#write(1, value);
  }
  get z(): number {
    return this.#read(2);
  }
  set z(value: number) {
    this.#write(2, value);
  }
  get w(): number | undefined {
    return this.#size === 4 ? this.#read(3) : undefined;
  }
  set w(value: number) {
    if (this.#size === 4) this.#write(3, value);
  }

  /** A plain copy. */
  clone(): Record<string, number> {
    return Object.fromEntries(AXES.slice(0, this.#size).map((axis, i) => [axis, this.#read(i)]));
  }

  toJSON(): Record<string, number> {
    return this.clone();
  }

  /** Parts that the value leaves out stay as they are. */
  assign(value: unknown): void {
    const parts = numbersOf(value);
    if (!parts) throw new Error(`${this.#column.slice(0, -1)} must be like { x, y, z }.`);
    for (const [axis, part] of parts.slice(0, this.#size).entries()) this.#write(axis, part);
  }

  #read(axis: number): number {
    this.#world.requireAlive(this.#entity);
    return this.#world.state.objects[this.#column][indexOf(this.#entity) * this.#size + axis];
  }

  #write(axis: number, value: number): void {
    this.#world.requireAlive(this.#entity);
    if (!Number.isFinite(value)) requireFinite(`${this.#column.slice(0, -1)}.${AXES[axis]}`, value);
    this.#world.state.objects[this.#column][indexOf(this.#entity) * this.#size + axis] = value;
    this.#world.transforms.markMoved(indexOf(this.#entity));
  }
}

/** An object's transform as game code sees it. Writes take effect at once. */
export class TransformView {
  readonly #world: World;
  readonly #entity: Entity;

  constructor(world: World, entity: Entity) {
    this.#world = world;
    this.#entity = entity;
    Object.preventExtensions(this);
  }

  get position(): VectorView {
    return new VectorView(this.#world, this.#entity, 'positions');
  }
  set position(value: unknown) {
    this.position.assign(value);
  }
  get rotation(): VectorView {
    return new VectorView(this.#world, this.#entity, 'rotations');
  }
  set rotation(value: unknown) {
    if (numbersOf(value)?.length !== 4)
      throw new Error('rotation is a quaternion { x, y, z, w }. For degrees about z, set angle.');
    this.rotation.assign(value);
  }
  get scale(): VectorView {
    return new VectorView(this.#world, this.#entity, 'scales');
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
