import { decompose, transformPoint } from '@diorama/engine/base/math/affine';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import { VIEWPORT_CONTRIBUTIONS } from './contributions';
import { placeOfInstance, viewInPlace } from './instance-place';
import { SideRenderer } from './side-renderer';
import type { Viewport } from './viewport';

/** A scene drawn behind the viewport of a prefab, as it lies around one of that prefab's instances. */
export class Surroundings {
  private readonly viewport: Viewport;
  private readonly address: string;
  private readonly side: SideRenderer;
  private readonly preview: ScenePreview;
  private readonly cleanups: (() => void)[];

  constructor(viewport: Viewport, element: HTMLElement, scene: ExpandedScene, address: string) {
    this.viewport = viewport;
    this.address = address;
    this.side = new SideRenderer(viewport.editor);
    this.preview = this.side.show(scene);
    element.append(this.side.canvas);
    this.cleanups = [
      viewport.frames.subscribe(() => this.draw()),
      this.side.renderer.textures.changes.subscribe(viewport.invalidate),
    ];
    viewport.isSeeThrough = true;
    this.lookAsInScene();
  }

  dispose(): void {
    for (const cleanup of this.cleanups) cleanup();
    this.side.dispose();
    this.viewport.isSeeThrough = false;
    this.viewport.invalidate();
  }

  /** The instance stays where it was on the screen, at the size that it had. */
  private lookAsInScene(): void {
    const { viewport, address } = this;
    const { scene } = this.preview;
    const seen = viewport.editor.viewpoints.get(scene.path);
    Object.assign(viewport.viewpoint, seen && viewInPlace(scene, address, seen));
    viewport.viewChanged();
  }

  private draw(): void {
    const { preview } = this;
    // An edit of the root's transform changes it.
    const place = placeOfInstance(preview.scene, this.address);
    if (!place) return;
    const { canvas, renderer } = this.side;
    const { viewpoint, editor } = this.viewport;
    for (const feature of editor.contributions.all(VIEWPORT_CONTRIBUTIONS)) feature.preparePreview?.(preview, editor);
    // The viewport in front draws these.
    for (const { address } of preview.scene.expansionOf(this.address)?.objects ?? [])
      for (const component of preview.world.components.of(preview.entityAt(address)))
        preview.world.components.setEnabled(component, false);
    preview.world.transforms.flush();

    const { rotation, scale } = decompose(place);
    const [halfWidth, halfHeight] = viewpoint.size.map(
      (side, axis) => (side / 2 / viewpoint.zoom) * Math.abs(scale[axis]),
    );
    const [x, y] = transformPoint(place, viewpoint.x, viewpoint.y);
    canvas.style.scale = `${Math.sign(scale[0])} ${Math.sign(scale[1])}`;
    renderer.resize(...(viewpoint.size.map((side) => Math.round(side * devicePixelRatio)) as [number, number]));
    renderer.render(preview.game, {
      views: [{ ...viewpoint.view, position: [x, y, 0], rotation, halfWidth, halfHeight }],
    });
  }
}
