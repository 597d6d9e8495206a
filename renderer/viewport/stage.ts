import { AFFINE_LENGTH, type Affine, type Bounds, multiply, transformAll } from '@diorama/engine/base/math/affine';
import { boundsAround, overlaps } from '@diorama/engine/base/math/bounds';
import { polygonContains } from '@diorama/engine/base/math/polygon';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { componentAddress, splitAddress } from '@diorama/engine/document/model/ids';
import { BASE } from '@diorama/engine/document/model/prefab-contents';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import type { DrawContext } from '@diorama/engine/render/drawing';
import type { Renderer } from '@diorama/engine/render/renderer';
import type { Component } from '@diorama/engine/world/component';
import type { Editor } from '../core/editor';
import { type Item, selectedItems, selectionIn } from '../core/selection';
import { distance, distanceToSegment } from './geometry';
import type { Gizmo, GizmoSubject } from './gizmo';
import { cornersOf, MARKER_RADIUS } from './overlay';

/** CSS pixels by which a click may miss something too small to hit. */
const PICK_SLOP = 2;
/** Among more than this, something lines up everywhere, and guides are of no help. */
const MAX_NEIGHBOURS = 5000;

export interface GizmoEntry {
  gizmo: Gizmo;
  subject: GizmoSubject;
  /** Absent when its object draws something to click on, which a marker would only hide. */
  marker?: Gizmo['marker'];
}

const unique = (addresses: string[]): string[] => [...new Set(addresses)];

/** Copies of matrices share buffers, since a buffer for each took most of the time to go through a large selection. */
let spare = new Float64Array(0);
let spareUsed = 0;

function copyOf(matrix: Affine): Affine {
  if (spareUsed === spare.length) [spare, spareUsed] = [new Float64Array(256 * AFFINE_LENGTH), 0];
  spare.set(matrix, spareUsed);
  spareUsed += AFFINE_LENGTH;
  return spare.subarray(spareUsed - AFFINE_LENGTH, spareUsed);
}

/** Handles of more objects than this would only hide them. */
const MAX_SELECTED_FOR_ANY_TYPE = 50;

export const originOf = (matrix: Affine): Vec2 => [matrix[9], matrix[10]];

/** Answers where things are in a viewport's world. It asks the renderer, so picking agrees with what is drawn. */
export class Stage {
  readonly preview: ScenePreview;
  private readonly editor: Editor;
  private readonly renderer: Renderer;
  private readonly gizmos: readonly Gizmo[];

  constructor(editor: Editor, preview: ScenePreview, renderer: Renderer, gizmos: readonly Gizmo[]) {
    this.editor = editor;
    this.preview = preview;
    this.renderer = renderer;
    this.gizmos = gizmos;
  }

  get drawContext(): DrawContext {
    return this.renderer.contextOf(this.preview.world);
  }

  matrixOf({ entity, matrix }: Pick<Component, 'entity'> & Partial<Component>): Affine {
    const world = this.preview.world.transforms.worldMatrix(entity);
    return matrix ? multiply(world, matrix) : copyOf(world);
  }

  /** Around what a component draws, in its own space. */
  ownBoundsOf(component: Component): Bounds | undefined {
    return this.renderer.drawerOf(component.type)?.bounds(component, this.drawContext);
  }

  /** The corners in world space of what a component draws. */
  outlineOf(component: Component): Vec2[] | undefined {
    const bounds = this.ownBoundsOf(component);
    return bounds && transformAll(this.matrixOf(component), cornersOf(bounds));
  }

  componentsOf({ address, component }: Item): readonly Component[] {
    if (!component) return this.preview.world.components.of(this.preview.entityAt(address));
    const found = this.preview.componentAt(address);
    return found ? [found] : [];
  }

  /** Locked or hidden, itself or through a parent. */
  isFrozen(address: string): boolean {
    const { scene } = this.preview;
    for (let object = scene.get(address); object; object = scene.parentOf(object))
      if (object.values.lockedInEditor === true || object.values.hiddenInEditor === true) return true;
    return false;
  }

  /** Every component that has a gizmo and is not hidden; or only those on the given objects. */
  gizmoEntries(only?: ReadonlySet<string>): GizmoEntry[] {
    const { editor, preview } = this;
    let selection: Set<string> | undefined;
    const entries: GizmoEntry[] = [];
    for (const gizmo of this.gizmos) {
      if (gizmo.type === undefined) {
        entries.push(...this.selectedEntries(gizmo, only));
        continue;
      }
      const owners = preview.scene.withType(gizmo.type);
      for (const objectAddress of only && only.size <= owners.size ? only : owners) {
        if (only && !only.has(objectAddress)) continue;
        const object = preview.isHidden(objectAddress) ? undefined : preview.scene.get(objectAddress);
        for (const resolved of object?.components ?? []) {
          const address = componentAddress(objectAddress, resolved.key);
          const component = resolved.type?.name === gizmo.type ? preview.componentAt(address) : undefined;
          if (!object || !component) continue;
          selection ??= new Set(selectionIn(editor.store.getState(), preview.scene.path));
          const isSelected = selection.has(address) || selection.has(objectAddress);
          const item = { address, object, component: resolved };
          entries.push({
            gizmo,
            marker: gizmo.marker && !this.hasPicture(component) ? gizmo.marker : undefined,
            subject: { editor, preview, item, component, matrix: this.matrixOf(component), isSelected },
          });
        }
      }
    }
    return entries;
  }

  private selectedEntries(gizmo: Gizmo, only: ReadonlySet<string> | undefined): GizmoEntry[] {
    const { editor, preview } = this;
    const items = selectedItems(editor, preview.scene);
    if (items.length > MAX_SELECTED_FOR_ANY_TYPE) return [];
    return items.flatMap(({ object, component: chosen }) => {
      const entity = preview.entityAt(object.address);
      if (only?.has(object.address) === false || preview.isHidden(object.address) || !preview.world.isAlive(entity))
        return [];
      return (chosen ? [chosen] : object.components).map((resolved) => {
        const item = { address: componentAddress(object.address, resolved.key), object, component: resolved };
        const component = preview.componentAt(item.address) ?? ({ entity, data: {} } as Component);
        return {
          gizmo,
          marker: undefined,
          subject: { editor, preview, item, component, matrix: this.matrixOf(component), isSelected: true },
        };
      });
    });
  }

  /** The objects under a point, front to back: markers, then what is drawn, then gizmo areas, then moving effects. */
  pick(point: Vec2, zoom: number, includesGizmos: boolean): string[] {
    const covers = (polygon: Vec2[] | undefined): boolean =>
      polygon !== undefined &&
      (polygonContains(polygon, point) ||
        polygon.some(
          (from, i) => distanceToSegment(point, from, polygon[(i + 1) % polygon.length]) * zoom <= PICK_SLOP,
        ));
    const entries = includesGizmos ? this.gizmoEntries() : [];
    const marked = entries.filter(
      ({ marker, subject }) => marker && distance(originOf(subject.matrix), point) * zoom <= MARKER_RADIUS,
    );
    const [[x, y], slop] = [point, PICK_SLOP / zoom];
    const exact = new Map(
      entries.flatMap(({ gizmo, subject }) =>
        gizmo.covers ? [[subject.component, gizmo.covers(subject, point, slop)] as const] : [],
      ),
    );
    const areas = entries.filter(
      ({ gizmo, subject }) => exact.get(subject.component) || gizmo.areas?.(subject).some(covers),
    );
    const drawn = this.renderer
      .drawnItems({ left: x - slop, bottom: y - slop, right: x + slop, top: y + slop })
      .filter(({ component }) => !component.removed && (exact.get(component) ?? covers(this.outlineOf(component))))
      .reverse();
    const hits = [
      ...marked.map(({ subject }) => subject),
      ...drawn.filter(({ drawer }) => !drawer.animated),
      ...areas.map(({ subject }) => subject),
      ...drawn.filter(({ drawer }) => drawer.animated),
    ];
    // A prefab is picked as a whole first, and its part by clicking again.
    return unique(hits.flatMap(({ component }) => this.wholeThenPart(component)));
  }

  /** The objects that a rectangle touches, leaving out backdrops that surround all of it. */
  pickWithin(bounds: Bounds, includesGizmos: boolean): string[] {
    const touches = (points: Vec2[] | undefined): boolean => {
      const box = points && boundsAround(points);
      return !!box && overlaps(box, bounds) && !cornersOf(bounds).every((corner) => polygonContains(points, corner));
    };
    const drawn = this.renderer
      .drawnItems(bounds)
      .filter(({ component, drawer }) => !component.removed && !drawer.animated && touches(this.outlineOf(component)));
    const marked = (includesGizmos ? this.gizmoEntries() : []).filter(
      ({ gizmo, marker, subject }) =>
        (marker && touches([originOf(subject.matrix)])) || gizmo.areas?.(subject).some(touches),
    );
    return unique(
      [...drawn, ...marked.map(({ subject }) => subject)].flatMap(({ component }) =>
        this.wholeThenPart(component).slice(0, 1),
      ),
    );
  }

  /** Around these objects and components with all beneath them; with none given, around the whole scene. */
  boundsOf(addresses: readonly string[]): Bounds | undefined {
    const { scene, world } = this.preview;
    const roots = addresses.map((address) => splitAddress(address)[0]).filter((address) => scene.get(address));
    const beneath = (addresses.length > 0 ? roots : [null]).flatMap((root) =>
      Array.from(scene.descendants(root), ({ address }) => address),
    );
    const objects = new Set([...roots, ...beneath]);
    const entities = Array.from(objects, (address) => this.preview.entityAt(address));
    const drawn = entities.flatMap((entity) =>
      world.components.of(entity).filter(({ type }) => addresses.length > 0 || !this.renderer.drawerOf(type)?.animated),
    );
    return boundsAround([
      ...entities.map((entity) => originOf(this.matrixOf({ entity }))),
      ...drawn.flatMap((component) => this.outlineOf(component) ?? []),
      ...this.gizmoEntries(objects).flatMap(
        ({ gizmo, subject }) => gizmo.extent?.(subject) ?? gizmo.areas?.(subject).flat() ?? [],
      ),
    ]);
  }

  overlaysOf(entries: readonly GizmoEntry[]): Vec2[][] {
    const context = this.renderer.contextOf(this.preview.world);
    return entries.flatMap(({ gizmo, subject }) => gizmo.overlays?.(subject, context) ?? []);
  }

  private hasPicture({ entity }: Component): boolean {
    return this.preview.world.components.of(entity).some((component) => {
      const drawer = this.renderer.drawerOf(component.type);
      return component.enabled && drawer !== undefined && !drawer.animated && this.outlineOf(component) !== undefined;
    });
  }

  /** Around what these objects and their children draw; their origins stand in for those that draw nothing. */
  shapeOf(addresses: readonly string[]): Bounds | undefined {
    const { world } = this.preview;
    return boundsAround(
      addresses.flatMap((address) => {
        const entity = this.preview.entityAt(splitAddress(address)[0]);
        const own = address.includes('#')
          ? [this.preview.componentAt(address) ?? []].flat()
          : [entity, ...world.descendantsOf(entity)].flatMap((each) => world.components.of(each));
        const corners = own.flatMap((component) =>
          this.renderer.drawerOf(component.type)?.animated ? [] : (this.outlineOf(component) ?? []),
        );
        return corners.length > 0 ? corners : [originOf(this.matrixOf({ entity }))];
      }),
    );
  }

  /** The boxes of what is drawn within `area`, apart from these objects and their children. */
  neighbours(addresses: readonly string[], area: Bounds): Bounds[] {
    const roots = addresses.map((address) => this.preview.entityAt(splitAddress(address)[0]));
    const excluded = new Set(roots.flatMap((entity) => [entity, ...this.preview.world.descendantsOf(entity)]));
    const near = this.renderer.drawnItems(area);
    if (near.length > MAX_NEIGHBOURS) return [];
    const others = near.filter(
      ({ component, drawer }) => !component.removed && !drawer.animated && !excluded.has(component.entity),
    );
    return others
      .flatMap(({ component }) => boundsAround(this.outlineOf(component) ?? []) ?? [])
      .filter((bounds) => overlaps(bounds, area));
  }

  private wholeThenPart({ entity }: Component): string[] {
    const address = this.preview.addressOf(entity);
    if (address === undefined || this.isFrozen(address)) return [];
    // A variant's base is no object to pick.
    const [first, second] = address.split('/', 2);
    return [first === BASE ? `${first}/${second}` : first, address];
  }
}
