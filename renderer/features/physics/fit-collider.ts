import { drawSliced, pictureOf } from '@diorama/engine/assets/atlas/drawing/picture';
import { type Bounds, invert, transformAll } from '@diorama/engine/base/math/affine';
import { boundsAround } from '@diorama/engine/base/math/bounds';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { Command } from '@diorama/engine/document/commands/command';
import { componentAddress } from '@diorama/engine/document/model/ids';
import { collisionObjectType } from '@diorama/engine/features/physics/schema';
import type { Sprite } from '@diorama/engine/features/sprite/api';
import { spriteType } from '@diorama/engine/features/sprite/schema';
import type { Painter } from '@diorama/engine/render/drawing';
import type { Action } from '../../core/action';
import { hasSelection } from '../../core/editing/scene-conditions';
import type { Editor } from '../../core/editor';
import { selectedItems, selectedObjects, targetOf } from '../../core/selection';
import { toast } from '../../ui/toast';
import { roundTo } from '../../viewport/geometry';
import { viewportsOf } from '../../viewport/open-viewports';
import type { Stage } from '../../viewport/stage';
import { traceOutlines } from './trace-outline';

/** A picture is traced with this many pixels along its longer side, however many it has. */
const TRACED_SIDE = 256;

/** In world space, as the sprite is drawn now: its frame, flips, size and slices. */
function outlinesOf(sprite: Sprite, bounds: Bounds, stage: Stage): Vec2[][] {
  const picture = pictureOf(sprite, stage.drawContext);
  const [{ texture }, { textures }] = [picture, stage.drawContext];
  const sides = [bounds.right - bounds.left, bounds.top - bounds.bottom];
  const [width, height] = sides.map((side) => Math.max(2, Math.round((TRACED_SIDE * side) / Math.max(...sides))));
  const [across, down] = [width / sides[0], height / sides[1]];
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  const quad: Painter['quad'] = (left, bottom, right, top, u0, v0, u1, v1) => {
    context.setTransform(across, 0, 0, -down, -bounds.left * across, bounds.top * down);
    // The unit square is then the quad, and runs the way that its pixels do.
    const [x, y] = [u0 < u1 ? left : right, v0 < v1 ? top : bottom];
    context.transform(left + right - 2 * x, 0, 0, top + bottom - 2 * y, x, y);
    const source = [
      u0 * texture.width,
      v0 * texture.height,
      (u1 - u0) * texture.width,
      (v1 - v0) * texture.height,
    ] as const;
    if (texture === textures.white) context.fillRect(0, 0, 1, 1);
    else context.drawImage(textures.pixelsOf(texture), ...source, 0, 0, 1, 1);
  };
  drawSliced({ quad }, sprite.data, picture, bounds);
  const alphas = context.getImageData(0, 0, width, height).data.filter((_, i) => i % 4 === 3);
  // The steps of an enlarged picture's pixels are no part of its shape.
  const grain = texture === textures.white ? 1 : Math.max(1, width / picture.width, height / picture.height);
  return traceOutlines([...alphas], width, height, grain).map((outline) =>
    transformAll(
      stage.matrixOf(sprite),
      outline.map(([x, y]) => [bounds.left + x / across, bounds.top - y / down]),
    ),
  );
}

/** Replaces the shapes of each selected object's collision object, or gives it a static one. */
function fitColliders(editor: Editor, isBox: boolean): void {
  const stage = viewportsOf(editor).get(editor.scene?.path ?? '')?.stage;
  if (!stage) return;
  const chosen = new Set(selectedItems(editor).map(({ component }) => component));
  const tidy = (values: number[]): number[] => values.map((value) => roundTo(value, 0.5));
  const commands = selectedObjects(editor).flatMap((object): Command | [] => {
    const entity = stage.preview.entityAt(object.address);
    const bodies = object.components.filter(({ type }) => type?.name === collisionObjectType.name);
    const body = bodies.find((each) => chosen.has(each)) ?? bodies.at(0);
    const shown = body && stage.preview.componentAt(componentAddress(object.address, body.key));
    const fromWorld = invert(stage.matrixOf(shown ?? { entity }));
    const outlines = stage.preview.world.components.of(entity).flatMap((each) => {
      const bounds = each.type === spriteType.name ? stage.ownBoundsOf(each) : undefined;
      return bounds && fromWorld
        ? outlinesOf(each as Sprite, bounds, stage).map((outline) => transformAll(fromWorld, outline))
        : [];
    });
    const box = boundsAround(outlines.flat());
    if (!box) return [];
    const { left, right, bottom, top } = box;
    const shapes = isBox
      ? [{ size: tidy([right - left, top - bottom]), position: tidy([(left + right) / 2, (bottom + top) / 2]) }]
      : outlines.map((outline) => ({
          type: 'polygon',
          points: outline.map((point) => point.map((value) => roundTo(value, 0.01))),
        }));
    return body
      ? { op: 'set', ...targetOf({ object, component: body }), field: 'shapes', value: shapes }
      : {
          op: 'addComponent',
          ...targetOf({ object }),
          value: { type: collisionObjectType.name, bodyType: 'static', shapes },
        };
  });
  if (commands.length > 0) editor.edit('Fit collider', commands);
  else toast('warning', 'There is nothing to fit to: the picture is all transparent, or has not loaded.');
}

const isEnabled = (editor: Editor): boolean =>
  hasSelection(editor) &&
  selectedItems(editor).some(({ object }) => object.components.some(({ type }) => type?.name === spriteType.name));

export const FIT_ACTIONS: Action[] = [
  {
    id: 'feature.fitOutline',
    label: 'Fit Collider to Outline',
    icon: 'lasso',
    isEnabled,
    run: (editor) => fitColliders(editor, false),
  },
  {
    id: 'feature.fitBox',
    label: 'Fit Collider as a Box',
    icon: 'square-dashed',
    isEnabled,
    run: (editor) => fitColliders(editor, true),
  },
];
