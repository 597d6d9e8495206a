import { Emitter } from '@diorama/engine/base/emitter';
import { jsonEqual } from '@diorama/engine/base/json';
import { boundsAround, overlaps } from '@diorama/engine/base/math/bounds';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { DRAWINGS } from '@diorama/engine/catalog/drawings';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { splitAddress } from '@diorama/engine/document/model/ids';
import { ScenePreview } from '@diorama/engine/preview/scene-preview';
import { Renderer } from '@diorama/engine/render/renderer';
import type { Editor, Request } from '../core/editor';
import { selectionIn } from '../core/selection';
import { type EditorState, setAssetProblems } from '../core/store';
import { usePreferences } from '../host/preferences';
import { VIEWPORT_CONTRIBUTIONS, type ViewportContribution } from './contributions';
import type { GizmoSubject, Handle, PaintTool } from './gizmo';
import type { Grip } from './interaction';
import { viewportsOf } from './open-viewports';
import { Overlay } from './overlay';
import { paintOverlay } from './paint-overlay';
import { paintRulers } from './rulers';
import { type GizmoEntry, Stage } from './stage';
import { type Movable, selectedMovables } from './tools/movables';
import { TransformGizmo } from './tools/transform-gizmo';
import { Viewpoint } from './viewpoint';
import { releaseContext } from './webgl';

const LONGEST_PREVIEW_STEP_SECONDS = 0.1;
/** With more selected than this, handles would only be in each other's way. */
const MAX_OBJECTS_WITH_HANDLES = 1;
const MAX_COMPONENTS_WITH_HANDLES = 2;

type Painter = (overlay: Overlay) => void;

/** One scene on the screen. It draws only after something has changed, or while an effect in view is playing. */
export class Viewport {
  readonly editor: Editor;
  readonly viewpoint = new Viewpoint();
  readonly renderer: Renderer;
  readonly stage: Stage;
  readonly viewChanges = new Emitter();
  /** Fires after each frame that it draws. */
  readonly frames = new Emitter();
  /** It leaves out the project's background, for what is drawn behind it. */
  isSeeThrough = false;
  /** The world point that the pointer was last over. */
  pointer: Vec2 | undefined;
  private readonly element: HTMLElement;
  private readonly canvas = document.createElement('canvas');
  private readonly overlayCanvas = document.createElement('canvas');
  private readonly features: readonly ViewportContribution[];
  private readonly cleanups: (() => void)[];
  private grip: Grip | undefined;
  /** Handles are made anew each time, so the chosen one is known by its place among those of one selection. */
  private chosen: { index: number; label: string; selection: readonly string[] } | undefined;
  private dragPainter: Painter | undefined;
  private knownMovables: readonly Movable[] | undefined;
  private knownObjects: { selection: readonly string[]; addresses: ReadonlySet<string> } | undefined;
  private isOverlayStale = true;
  /** The state of the world that the scene's canvas shows, unless something else has changed. */
  private drawnRevisions: string | undefined;
  /** A scene that is new to the editor is framed again as its pictures load, until the user moves the view. */
  private isFramingAll: boolean;
  private frameRequest = 0;
  /** A drag outlives its viewport when the scene is loaded again from disk, and goes on asking for frames. */
  private isDisposed = false;
  private lastFrameTime: number | undefined;

  /** Throws when the browser has no WebGL2. */
  constructor(editor: Editor, scene: ExpandedScene, element: HTMLElement) {
    const features = editor.contributions.all(VIEWPORT_CONTRIBUTIONS);
    this.editor = editor;
    this.element = element;
    this.features = features;
    this.renderer = new Renderer(this.canvas, DRAWINGS, editor.disk.readAsset);
    const preview = new ScenePreview(editor.index, scene, editor.features);
    this.stage = new Stage(
      editor,
      preview,
      this.renderer,
      features.flatMap(({ gizmos = [] }) => gizmos),
    );
    this.isFramingAll = !editor.viewpoints.has(scene.path);
    Object.assign(this.viewpoint, editor.viewpoints.get(scene.path));
    element.append(this.canvas, this.overlayCanvas);

    const { textures } = this.renderer;
    const resizes = new ResizeObserver(() => this.resized());
    resizes.observe(element);
    const listening = new AbortController();
    this.canvas.addEventListener('webglcontextrestored', this.invalidate, { signal: listening.signal });
    // Moving to a display of another scale changes no CSS size, but does resize the window.
    window.addEventListener('resize', this.invalidate, { signal: listening.signal });
    viewportsOf(editor).set(scene.path, this);
    this.cleanups = [
      () => viewportsOf(editor).get(scene.path) === this && viewportsOf(editor).delete(scene.path),
      () => resizes.disconnect(),
      () => listening.abort(),
      editor.store.subscribe((state, previous) => {
        const keys = Object.keys(state) as (keyof EditorState)[];
        if (keys.every((key) => key === 'selections' || state[key] === previous[key])) this.invalidateOverlay();
        else this.invalidate();
      }),
      usePreferences.subscribe(this.invalidate),
      editor.requests.subscribe((request) => this.serve(request)),
      editor.index.changes.subscribe(({ files }) => {
        for (const path of files) textures.refresh(path);
        this.isFramingAll = false;
        this.invalidate();
      }),
      textures.changes.subscribe(() => {
        setAssetProblems(editor.store, '/', textures.failures);
        this.invalidate();
        if (this.isFramingAll) this.frame([]);
      }),
    ];
  }

  get isDragging(): boolean {
    return this.dragPainter !== undefined;
  }

  /** What the tools would transform. Every hover and frame asks, so it is kept until something changes. */
  get movables(): readonly Movable[] {
    this.knownMovables ??= selectedMovables(this.editor, this.stage);
    return this.knownMovables;
  }

  /** Asks for a frame. */
  readonly invalidate = (): void => {
    this.drawnRevisions = undefined;
    this.invalidateOverlay();
  };

  /** Asks for a frame in which the scene is drawn again only if its world has changed. */
  invalidateOverlay(): void {
    this.knownMovables = undefined;
    if (this.isDisposed) return;
    this.isOverlayStale = true;
    this.frameRequest ||= requestAnimationFrame((time) => this.draw(time));
  }

  screenPoint({ clientX, clientY }: { clientX: number; clientY: number }): Vec2 {
    const { left, top } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  worldPoint(pointer: { clientX: number; clientY: number }): Vec2 {
    return this.viewpoint.toWorld(this.screenPoint(pointer));
  }

  /** Call it after changing `viewpoint`. */
  viewChanged(): void {
    const { x, y, zoom } = this.viewpoint;
    this.editor.viewpoints.set(this.stage.preview.scene.path, { x, y, zoom });
    this.editor.savedLayout.keep();
    this.isFramingAll = false;
    this.viewChanges.emit();
    this.invalidate();
  }

  setGrip(grip: Grip | undefined): void {
    const identity = (of: Grip | undefined): unknown => of && ('part' in of ? of.part : of.handle.point);
    if (!jsonEqual(identity(grip), identity(this.grip))) this.invalidateOverlay();
    this.grip = grip;
  }

  /** Only one of a series of points can be chosen, and Delete then acts on it in place of the selection. */
  chooseHandle(handle: Handle | undefined): void {
    const { selection } = this;
    const isPoint = handle?.removal !== undefined || handle?.altClick !== undefined;
    const index = isPoint ? this.handles().findIndex(({ point }) => jsonEqual(point, handle.point)) : -1;
    this.chosen = handle && index >= 0 ? { index, label: handle.label, selection } : undefined;
    this.invalidateOverlay();
  }

  chosenHandle(handles?: readonly Handle[]): Handle | undefined {
    const { chosen } = this;
    if (chosen?.selection !== this.selection) return undefined;
    const handle = (handles ?? this.handles())[chosen.index];
    return handle?.label === chosen.label ? handle : undefined;
  }

  setDragPainter(painter: Painter | undefined): void {
    this.dragPainter = painter;
    this.invalidateOverlay();
  }

  transformGizmo(): TransformGizmo | undefined {
    const { tool } = this.editor.store.getState();
    if (tool !== 'move' && tool !== 'rotate' && tool !== 'scale') return undefined;
    const { movables } = this;
    return movables.length > 0 ? new TransformGizmo(tool, movables, this.viewpoint) : undefined;
  }

  paintTool(): PaintTool | undefined {
    const { tool } = this.editor.store.getState();
    return this.features
      .map(({ paintTool, tools }) => (tool === 'paint' ? paintTool : tools?.[tool])?.(this))
      .find(Boolean);
  }

  selectedGizmos(): GizmoEntry[] {
    return this.stage.gizmoEntries(this.selectedObjects()).filter(({ subject }) => subject.isSelected);
  }

  /** The first selected component of a type with a gizmo, while a single object is selected. */
  soleSelected(type: string): GizmoSubject | undefined {
    if (this.selectedObjects().size !== 1) return undefined;
    return this.selectedGizmos().find(({ gizmo }) => gizmo.type === type)?.subject;
  }

  handles(): Handle[] {
    if (this.selectedObjects().size > MAX_OBJECTS_WITH_HANDLES || this.paintTool()) return [];
    const free = this.selectedGizmos().filter(({ subject }) => !this.stage.isFrozen(subject.item.object.address));
    const isSizing = this.editor.store.getState().tool === 'size';
    const sizers = isSizing ? free.flatMap(({ gizmo, subject }) => gizmo.sizeHandles?.(subject, this.stage) ?? []) : [];
    if (sizers.length > 0) return sizers;
    const sets = free.map(({ gizmo, subject }) => gizmo.handles?.(subject) ?? []).filter((set) => set.length > 0);
    return sets.length > MAX_COMPONENTS_WITH_HANDLES ? [] : sets.flat();
  }

  dispose(): void {
    this.isDisposed = true;
    cancelAnimationFrame(this.frameRequest);
    for (const cleanup of this.cleanups) cleanup();
    this.stage.preview.dispose();
    this.renderer.dispose();
    releaseContext(this.canvas);
    this.element.replaceChildren();
  }

  private get selection(): readonly string[] {
    return selectionIn(this.editor.store.getState(), this.stage.preview.scene.path);
  }

  selectedObjects(): ReadonlySet<string> {
    const { selection } = this;
    if (this.knownObjects?.selection !== selection)
      this.knownObjects = { selection, addresses: new Set(selection.map((address) => splitAddress(address)[0])) };
    return this.knownObjects.addresses;
  }

  private frame(addresses: readonly string[]): void {
    const { isFramingAll, viewpoint } = this;
    const bounds = this.stage.boundsOf(addresses);
    if (viewpoint.size[0] === 0) return;
    const { pixelArt, designSize } = this.editor.index.settings;
    // Small things are shown at about the size that they have in a game that fills the viewport, and a selection larger.
    const usual = Math.max(1, Math.min(...designSize.map((side, axis) => viewpoint.size[axis] / side)));
    if (bounds) viewpoint.frame(bounds, (pixelArt ? 2 * usual : usual) * (addresses.length > 0 ? 2 : 1), pixelArt);
    this.viewChanged();
    this.isFramingAll = isFramingAll && addresses.length === 0;
  }

  private serve(request: Request): void {
    const { viewpoint } = this;
    if (this.editor.store.getState().activeScene !== this.stage.preview.scene.path) return;
    if (request.type === 'frame') this.frame(request.what === 'all' ? [] : this.selection);
    if (request.type !== 'zoom') return;
    viewpoint.zoomAt(
      [viewpoint.size[0] / 2, viewpoint.size[1] / 2],
      request.factor === 'actual' ? 1 / viewpoint.zoom : request.factor,
    );
    this.viewChanged();
  }

  private resized(): void {
    const { width, height } = this.element.getBoundingClientRect();
    this.viewpoint.size = [width, height];
    if (this.isFramingAll) this.frame([]);
    this.invalidate();
  }

  /** Effects rest while a game plays, so that it has the machine to itself. */
  private isAnimating(): boolean {
    if (!usePreferences.getState().animatePreview || this.editor.store.getState().isGameRunning) return false;
    const { visible } = this.viewpoint;
    return this.renderer.animatedItems().some(({ component }) => {
      const bounds = boundsAround(this.stage.outlineOf(component) ?? []);
      return bounds !== undefined && overlaps(bounds, visible);
    });
  }

  private draw(time: number): void {
    const { viewpoint, renderer, overlayCanvas } = this;
    const { preview } = this.stage;
    this.frameRequest = 0;
    const [width, height] = viewpoint.size.map((side) => Math.round(side * devicePixelRatio));
    if (width === 0 || height === 0) return;

    if (this.lastFrameTime !== undefined)
      preview.world.step(Math.min((time - this.lastFrameTime) / 1000, LONGEST_PREVIEW_STEP_SECONDS));
    for (const feature of this.features) feature.preparePreview?.(preview, this.editor);
    this.knownMovables = undefined;
    const { revisions, transforms } = preview.world;
    transforms.flush();
    if (this.drawnRevisions !== `${revisions.latest} ${revisions.structure}` || this.lastFrameTime !== undefined) {
      renderer.resize(width, height);
      renderer.render(preview.game, {
        views: [viewpoint.view],
        ...(this.isSeeThrough && { background: [0, 0, 0, 0], isSeeThrough: true }),
      });
      this.drawnRevisions = `${revisions.latest} ${revisions.structure}`;
      this.element.dataset.frames = String(renderer.stats.frames);
    }

    if (this.isOverlayStale) {
      this.isOverlayStale = false;
      if (overlayCanvas.width !== width || overlayCanvas.height !== height)
        Object.assign(overlayCanvas, { width, height });
      const context = overlayCanvas.getContext('2d') as CanvasRenderingContext2D;
      context.setTransform(width / viewpoint.size[0], 0, 0, height / viewpoint.size[1], 0, 0);
      context.clearRect(0, 0, ...viewpoint.size);
      const overlay = new Overlay(context, viewpoint);
      paintOverlay(overlay, this, this.grip);
      paintRulers(overlay, this);
      this.dragPainter?.(overlay);
      this.element.dataset.view = `${viewpoint.x} ${viewpoint.y} ${viewpoint.zoom}`;
    }
    this.frames.emit();
    this.lastFrameTime = this.isAnimating() ? time : undefined;
    if (this.lastFrameTime !== undefined) this.frameRequest ||= requestAnimationFrame((next) => this.draw(next));
  }
}
