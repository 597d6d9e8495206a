import type { Model, ModelNode, Picture, Primitive } from '../../assets/gltf/model';
import { loadModel } from '../../assets/gltf/read';
import { passDecidingMaterial } from '../../assets/material/component';
import { attribute, completed, drawSurface, readsOwnPicture, solidTags } from '../../assets/material/drawing/solids';
import { multiply } from '../../base/math/affine';
import { hasSuffix } from '../../base/paths';
import { messageOf } from '../../base/problem';
import type { DrawContext, Drawer, Drawing, Geometry, Painter, Texture, Textures } from '../../render/drawing';
import { Playback } from '../../scripting/api/playback';
import { boxAround, boxesOf, deform, isSkinned, verticesFor } from './deform';
import { type Layer, type Posture, postureOf } from './pose';
import { layersOf, type ModelComponent, type Rig, rigOf } from './rig';
import { MODEL_SUFFIXES, type ModelData, modelType } from './schema';

/** By the index of the image: those that are inside the file, and those that only opaque surfaces show. */
const innerTextures = new WeakMap<Model, (Texture | undefined)[]>();

function modelAt(textures: Textures, path: string): Model | undefined {
  return textures.asset(path, async (bytes, { read, image }) => {
    const model = await loadModel(path, bytes, read);
    const finishes = model.nodes.flatMap(({ primitives }) => primitives.map(({ finish }) => finish));
    const shown = finishes.flatMap(({ picture, normalMap }) => [picture?.image, normalMap?.image]);
    const withAlpha = finishes.flatMap(({ picture, normalMap, alphaCutoff }) => [
      alphaCutoff === 0 ? undefined : picture?.image,
      normalMap?.image,
    ]);
    const decoded = model.images.map((source, i) => {
      if (!shown.includes(i)) return undefined;
      const isOpaque = !withAlpha.includes(i);
      // A picture of the project is shared, and has lost the colour of its clear pixels. If it is at fault, drawing it says so.
      if (typeof source === 'string')
        return isOpaque && !hasSuffix(source, ['.jpg', '.jpeg'])
          ? read(source)
              .then((bytes) => image(bytes, true))
              .catch(() => undefined)
          : undefined;
      return image(source, isOpaque).catch((error) => {
        throw new Error(`Its picture ${i + 1} is at fault. ${messageOf(error)}`);
      });
    });
    innerTextures.set(model, await Promise.all(decoded));
    return model;
  });
}

const rigIn = ({ textures }: DrawContext, data: ModelData): Rig | undefined =>
  rigOf(data, (path) => modelAt(textures, path));

const geometries = new WeakMap<Primitive, Geometry>();

function restGeometry(primitive: Primitive): Geometry {
  if (!geometries.has(primitive)) {
    const { inputs, indices, isLines } = primitive;
    const attributes = Object.fromEntries(
      Object.entries(inputs).map(([name, { values, size }]) => [name, attribute(values, size)]),
    );
    geometries.set(primitive, { attributes: completed(attributes), indices, isLines });
  }
  return geometries.get(primitive) as Geometry;
}

/** One primitive of one component. */
interface Part {
  index: number;
  node: ModelNode;
  primitive: Primitive;
  geometry: Geometry;
  /** The pose that `geometry` has been bent into. */
  posture?: Posture;
}

interface Figure {
  rig: Rig;
  parts: Part[];
  /** What `posture` was worked out from, so that a model that only moves is not bent again. */
  key: string;
  posture: Posture;
}

const figures = new WeakMap<ModelComponent, Figure>();

function partsOf({ nodes }: Model): Part[] {
  const parts = nodes.flatMap((node, index) =>
    node.primitives.map((primitive): Part => {
      const rest = restGeometry(primitive);
      if (!isSkinned(node, primitive) && primitive.targets.length === 0)
        return { index, node, primitive, geometry: rest };
      const { position, normal } = verticesFor(primitive);
      const attributes = { ...rest.attributes, position: attribute(position, 3), normal: attribute(normal, 3) };
      return { index, node, primitive, geometry: { ...rest, attributes } };
    }),
  );
  const blends = ({ primitive }: Part): number => Number(primitive.finish.alphaCutoff < 0);
  return parts.sort((a, b) => blends(a) - blends(b));
}

/** In an editor's viewport, where nothing is simulated, the animation loops by the clock. */
function previewLayers({ animation, playback, playbackRate, offset }: ModelData, rig: Rig, painter: Painter): Layer[] {
  const clip = rig.clips.get(animation);
  if (!clip) return [];
  const head = Playback.start(playback >= 1 && playback <= 3 ? playback + 3 : playback, clip.duration, offset);
  Playback.advance(head, painter.time * playbackRate);
  if (playback > 0 && playbackRate > 0) painter.keepDrawing();
  return [{ clip, time: Playback.time(head), share: 1 }];
}

function figureOf(component: ModelComponent, rig: Rig, painter: Painter): Figure {
  const { data, state } = component;
  const layers = state ? layersOf(rig, state.tracks) : previewLayers(data, rig, painter);
  const key = [data.animation, state?.weights, layers.map(({ time, share }) => [time, share])].join(' ');
  const known = figures.get(component);
  if (known?.rig === rig && known.key === key) return known;
  const figure = {
    rig,
    key,
    parts: known?.rig === rig ? known.parts : partsOf(rig.model),
    posture: postureOf(rig.model, layers),
  };
  figures.set(component, figure);
  return figure;
}

function drawPart(
  painter: Painter,
  { data, state }: ModelComponent,
  { rig: { model }, posture }: Figure,
  part: Part,
): void {
  const { textures, matrix } = painter;
  const { index, node, primitive, geometry } = part;
  const { finish } = primitive;
  if (geometry !== restGeometry(primitive) && part.posture !== posture) {
    const { position, normal } = geometry.attributes;
    deform(node, primitive, state?.weights ?? posture.weights[index], posture, {
      position: position.values,
      normal: normal.values,
    });
    position.version++;
    normal.version++;
    part.posture = posture;
  }
  const textureOf = (picture: Picture | undefined): Texture | undefined => {
    const source = picture && model.images[picture.image];
    const own = picture && innerTextures.get(model)?.[picture.image];
    return typeof source === 'string' && (!own || textures.isReplaced(source)) ? textures.image(source) : own;
  };
  const surface = data.surfaces.find(({ name }) => name === finish.name);
  const use = surface?.material ? { ...surface, constants: { ...surface.constants, ...data.constants } } : data;
  const image = surface?.image || data.image;
  // The file's own picture is not asked for when nothing would read it, since it may not exist.
  const isReplaced = !readsOwnPicture(painter.world.game.bundle, use);
  const [normalMap, { color, emission, alphaCutoff, isUnlit }] = [textureOf(finish.normalMap), finish];
  drawSurface(painter, part, {
    geometry,
    matrix: isSkinned(node, primitive) ? matrix : multiply(matrix, posture.matrices[index]),
    use,
    tint: data.tint,
    texture: image ? textures.image(image) : (textureOf(isReplaced ? undefined : finish.picture) ?? textures.white),
    blend: 'alpha',
    uniforms: {
      base_color: color,
      emission,
      alpha_cutoff: alphaCutoff,
      is_unlit: Number(isUnlit),
      ...(normalMap && { normal_map: normalMap }),
    },
    sampler: finish.picture,
    isDoubleSided: finish.isDoubleSided,
    isTranslucent: alphaCutoff < 0,
  });
}

const modelDrawer: Drawer<ModelData, ModelComponent['state']> = {
  type: modelType.name,
  tags: ({ data }, { world }) => solidTags(world.game.bundle, passDecidingMaterial(data)),

  draw(component, painter) {
    const rig = rigIn(painter, component.data);
    if (!rig) return;
    const figure = figureOf(component, rig, painter);
    for (const part of figure.parts)
      if (!component.state?.hidden.includes(part.index)) drawPart(painter, component, figure, part);
  },

  bounds({ data }, context) {
    const rig = rigIn(context, data);
    const box = rig && boxAround(boxesOf(rig.model));
    return box && { left: box.min[0], bottom: box.min[1], right: box.max[0], top: box.max[1] };
  },
};

export const drawing: Drawing = {
  drawers: [modelDrawer],
  preload(path, textures) {
    if (hasSuffix(path, MODEL_SUFFIXES)) modelAt(textures, path);
  },
};
