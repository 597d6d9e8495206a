import { quatToEuler } from '../../../math/quaternion';
import { numbersOf } from '../../../scripting/values';
import { type Entity, indexOf } from '../../../world/entity';
import type { World } from '../../../world/world';

const AXES = ['x', 'y', 'z', 'w'];
const PARTS = ['position', 'scale', 'rotation'];
/** Indexes into `PARTS`. */
const [POSITION, SCALE, ROTATION] = [0, 1, 2];

const sizeOf = (part: number): number => (part === ROTATION ? 4 : 3);

function requireFinite(name: string, value: unknown): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw new Error(`${name} must be a finite number, not ${String(value)}.`);
}

function columnOf(world: World, entity: Entity, part: number): Float64Array {
  const { objects } = world.state;
  if (objects.entities[indexOf(entity)] !== entity) world.requireAlive(entity);
  return part === POSITION ? objects.positions : part === SCALE ? objects.scales : objects.rotations;
}

const read = (world: World, entity: Entity, part: number, axis: number): number =>
  columnOf(world, entity, part)[indexOf(entity) * sizeOf(part) + axis];

function write(world: World, entity: Entity, part: number, axis: number, value: number): void {
  const column = columnOf(world, entity, part);
  if (!Number.isFinite(value)) requireFinite(`${PARTS[part]}.${AXES[axis]}`, value);
  column[indexOf(entity) * sizeOf(part) + axis] = value;
  if (part === POSITION) world.transforms.markShifted(indexOf(entity));
  else world.transforms.markMoved(indexOf(entity));
}

/** A position, rotation or scale that reads and writes the world's own columns. Private methods would slow it. */
class VectorView {
  readonly #world: World;
  readonly #entity: Entity;
  readonly #part: number;

  constructor(world: World, entity: Entity, part: number) {
    this.#world = world;
    this.#entity = entity;
    this.#part = part;
  }

  get x(): number {
    return read(this.#world, this.#entity, this.#part, 0);
  }
  set x(value: number) {
    write(this.#world, this.#entity, this.#part, 0, value);
  }
  get y(): number {
    return read(this.#world, this.#entity, this.#part, 1);
  }
  set y(value: number) {
    write(this.#world, this.#entity, this.#part, 1, value);
  }
  get z(): number {
    return read(this.#world, this.#entity, this.#part, 2);
  }
  set z(value: number) {
    write(this.#world, this.#entity, this.#part, 2, value);
  }
  get w(): number | undefined {
    return this.#part === ROTATION ? read(this.#world, this.#entity, ROTATION, 3) : undefined;
  }
  set w(value: number) {
    if (this.#part === ROTATION) write(this.#world, this.#entity, ROTATION, 3, value);
  }

  /** A plain copy. */
  clone(): Record<string, number> {
    const axes = AXES.slice(0, sizeOf(this.#part));
    return Object.fromEntries(axes.map((axis, i) => [axis, read(this.#world, this.#entity, this.#part, i)]));
  }

  toJSON(): Record<string, number> {
    return this.clone();
  }

  /** Parts that the value leaves out stay as they are. */
  assign(value: unknown): void {
    const numbers = numbersOf(value);
    if (!numbers) throw new Error(`${PARTS[this.#part]} must be like { x, y, z }.`);
    for (const [axis, number] of numbers.slice(0, sizeOf(this.#part)).entries())
      write(this.#world, this.#entity, this.#part, axis, number);
  }
}

/** An object's transform as game code sees it. Writes take effect at once. */
export class TransformView {
  readonly #world: World;
  readonly #entity: Entity;

  constructor(world: World, entity: Entity) {
    this.#world = world;
    this.#entity = entity;
  }

  get position(): VectorView {
    return new VectorView(this.#world, this.#entity, POSITION);
  }
  set position(value: unknown) {
    this.position.assign(value);
  }
  get rotation(): VectorView {
    return new VectorView(this.#world, this.#entity, ROTATION);
  }
  set rotation(value: unknown) {
    if (numbersOf(value)?.length !== 4)
      throw new Error('rotation is a quaternion { x, y, z, w }. For degrees about z, set angle.');
    this.rotation.assign(value);
  }
  get scale(): VectorView {
    return new VectorView(this.#world, this.#entity, SCALE);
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
