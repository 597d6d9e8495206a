import { own } from '../../base/json';
import { type Affine, decompose, identity, type Pose } from '../../base/math/affine';
import type { Quat, Vec3 } from '../../base/math/quaternion';
import { Accessors, itemOf } from './accessors';
import { type Container, companionsOf, damagedError, openContainer, resolveUri } from './container';
import type { AnimationJson, GltfJson, NodeJson } from './json';
import type { Channel, Clip, Model, ModelNode, Primitive, Skin } from './model';
import { numbersOf, readPrimitive } from './primitives';

const PARTS: Record<string, Channel['part']> = {
  translation: 'position',
  rotation: 'rotation',
  scale: 'scale',
  weights: 'weights',
};

const toAffine = (m: ArrayLike<number>, at = 0): Affine => identity().map((_, i) => m[at + i + Math.floor(i / 3)]);

function poseOf({ matrix, translation, rotation, scale }: NodeJson): Pose {
  if (matrix) return decompose(toAffine(numbersOf(matrix, new Array(16).fill(0))));
  return {
    position: numbersOf(translation, [0, 0, 0]) as Vec3,
    rotation: numbersOf(rotation, [0, 0, 0, 1]) as Quat,
    scale: numbersOf(scale, [1, 1, 1]) as Vec3,
  };
}

/** Every node with its parent, parents first, and whether it is in the scene that the file shows. */
function walk(json: GltfJson): Map<number, { parent: number; isShown: boolean }> {
  const { nodes = [], scenes, scene = 0 } = json;
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const shown = scenes?.length ? new Set(itemOf(scenes, scene, 'scene').nodes) : undefined;
  const roots = [...nodes.keys()].filter((index) => !children.has(index));
  const found = new Map(roots.map((index) => [index, { parent: -1, isShown: shown?.has(index) ?? true }]));
  for (const [index, { isShown }] of found) {
    for (const child of itemOf(nodes, index, 'node').children ?? []) {
      if (found.has(child)) throw damagedError(`node ${child} has two parents`);
      found.set(child, { parent: index, isShown });
    }
  }
  if (found.size < nodes.length) throw damagedError('one of its nodes contains itself');
  return found;
}

class Reader {
  private readonly container: Container;
  private readonly json: GltfJson;
  private readonly accessors: Accessors;
  private readonly tree: ReturnType<typeof walk>;
  /** From a node's index in the file to its index in the model. */
  private readonly places: number[] = [];
  private readonly meshes = new Map<number, Primitive[]>();
  private readonly skins = new Map<number, Skin>();

  constructor(container: Container, read: (path: string) => Uint8Array | undefined) {
    this.container = container;
    this.json = container.json;
    this.accessors = new Accessors(container, read);
    this.tree = walk(this.json);
    for (const [place, index] of [...this.tree.keys()].entries()) this.places[index] = place;
  }

  model(): Model {
    const { animations = [], images = [] } = this.json;
    const nodes = Array.from(this.tree, ([index, { parent, isShown }]) => this.node(index, parent, isShown));
    return {
      nodes,
      clips: new Map(
        animations.map((animation, i) => [String(animation.name || `animation_${i}`), this.clip(animation, nodes)]),
      ),
      images: images.map(({ uri, bufferView }) =>
        uri === undefined ? this.accessors.bytesOf(bufferView) : resolveUri(this.container, uri),
      ),
    };
  }

  private node(index: number, parent: number, isShown: boolean): ModelNode {
    const node = itemOf(this.json.nodes, index, 'node');
    const mesh = node.mesh === undefined || !isShown ? undefined : itemOf(this.json.meshes, node.mesh, 'mesh');
    if (mesh && !this.meshes.has(node.mesh as number))
      this.meshes.set(
        node.mesh as number,
        mesh.primitives.map((primitive) => readPrimitive(this.json, this.accessors, primitive)),
      );
    const primitives = (mesh && this.meshes.get(node.mesh as number)) ?? [];
    const skin = node.skin === undefined ? undefined : this.skin(node.skin);
    const influences = skin ? primitives.flatMap((primitive) => primitive.influences) : [];
    if (
      influences.some(({ joints, weights }) =>
        joints.some((joint, i) => weights[i] !== 0 && skin?.joints[joint] === undefined),
      )
    )
      throw damagedError('a vertex follows a bone that its skin does not have');
    return {
      name: String(node.name ?? `node_${index}`),
      parent: this.places[parent] ?? -1,
      pose: poseOf(node),
      weights: (primitives[0]?.targets ?? []).map((_, i) => Number((node.weights ?? mesh?.weights)?.[i]) || 0),
      meshName: String(mesh?.name ?? ''),
      primitives,
      skin,
    };
  }

  private skin(index: number): Skin {
    const known = this.skins.get(index);
    if (known) return known;
    const { joints, inverseBindMatrices } = itemOf(this.json.skins, index, 'skin');
    const matrices = inverseBindMatrices === undefined ? undefined : this.accessors.floats(inverseBindMatrices, 16);
    if (matrices && matrices.length < joints.length * 16)
      throw damagedError(`skin ${index} has fewer matrices than bones`);
    this.skins.set(index, {
      joints: joints.map((joint) => itemOf(this.places, joint, 'node')),
      inverseBinds: joints.map((_, i) => (matrices ? toAffine(matrices, i * 16) : identity())),
    });
    return this.skin(index);
  }

  private clip({ channels: listed, samplers }: AnimationJson, nodes: ModelNode[]): Clip {
    const channels = listed.flatMap(({ sampler, target }): Channel[] => {
      const part = own(PARTS, target.path);
      if (!part || target.node === undefined) return [];
      const node = itemOf(this.places, target.node, 'node');
      const { input, output, interpolation: name } = itemOf(samplers, sampler, 'animation sampler');
      const interpolation = name === 'STEP' ? 'step' : name === 'CUBICSPLINE' ? 'cubic' : 'linear';
      const width = part === 'weights' ? nodes[node].weights.length : nodes[node].pose[part].length;
      const times = this.accessors.floats(input, 1);
      if (width === 0 || times.length === 0) return [];
      const keys = times.length * (interpolation === 'cubic' ? 3 : 1);
      const values =
        part === 'weights'
          ? this.accessors.floats(output, 1, keys * width)
          : this.accessors.floats(output, width, keys);
      return [{ node, part, interpolation, times, values, width }];
    });
    return { duration: channels.reduce((end, { times }) => Math.max(end, times[times.length - 1]), 0), channels };
  }
}

/** It throws sentences for the user. `read` gives another file of the project. */
export function readModel(path: string, bytes: Uint8Array, read: (path: string) => Uint8Array | undefined): Model {
  try {
    return new Reader(openContainer(path, bytes), read).model();
  } catch (error) {
    // Whatever has the wrong shape fails as one of these, somewhere in the reader.
    if (error instanceof TypeError || error instanceof RangeError)
      throw damagedError('part of it does not have the form that glTF requires');
    throw error;
  }
}

/** Likewise, where other files take time to come. */
export async function loadModel(
  path: string,
  bytes: Uint8Array,
  read: (path: string) => Promise<Uint8Array>,
): Promise<Model> {
  const paths = companionsOf(openContainer(path, bytes), 'buffers');
  const buffers = await Promise.all(paths.map((each) => read(each).catch(() => undefined)));
  return readModel(path, bytes, (each) => buffers[paths.indexOf(each)]);
}

/** The clips of a model with those of other files, which move its nodes of the same names. Its own come first. */
export function clipsOf(model: Model, others: readonly Model[]): Map<string, Clip> {
  const clips = new Map(model.clips);
  const places = new Map(model.nodes.map(({ name }, i) => [name, i]));
  for (const other of others) {
    for (const [name, clip] of other.clips) {
      const channels = clip.channels
        .map((channel) => ({ ...channel, node: places.get(other.nodes[channel.node].name) ?? -1 }))
        .filter(
          ({ node, part, width }) => node >= 0 && (part !== 'weights' || model.nodes[node].weights.length === width),
        );
      if (!clips.has(name)) clips.set(name, { ...clip, channels });
    }
  }
  return clips;
}
