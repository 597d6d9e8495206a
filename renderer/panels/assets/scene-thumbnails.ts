import { Emitter } from '@diorama/engine/base/emitter';
import { hasSuffix, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import { ObjectCounter } from '@diorama/engine/document/model/object-counter';
import { useEffect, useReducer } from 'react';
import { useEditor } from '../../core/context';
import type { Editor } from '../../core/editor';
import { perEditor } from '../../core/per-editor';
import { SideRenderer } from '../../viewport/side-renderer';
import { Stage } from '../../viewport/stage';
import { Viewpoint } from '../../viewport/viewpoint';

/** Twice the size that a tile shows it at, in pixels. */
const SIZE: [number, number] = [144, 112];
/** They are drawn only once the user has been still for this long, so that they never hold up an edit or a launch. */
const IDLE_MILLISECONDS = 1500;
/** A larger scene keeps its icon. */
const MAX_OBJECTS = 3000;
const MAX_ZOOM = 8;
const ACTIVITY = ['pointerdown', 'keydown', 'wheel'];

/** Pictures of the scenes and prefabs that Assets shows. */
class SceneThumbnails {
  /** Fires with the path of each that has been drawn. */
  readonly changes = new Emitter<string>();
  /** An empty one means that there is nothing to show. */
  readonly urls = new Map<string, string>();
  private readonly editor: Editor;
  private readonly wanted = new Set<string>();
  private readonly fresh = new Set<string>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isIdle = false;
  private isDrawing = false;

  constructor(editor: Editor) {
    this.editor = editor;
    editor.index.changes.subscribe(({ files, objects }) => {
      // Any other file may show in any of them.
      for (const path of [...files, ...objects.keys()]) {
        if (hasSuffix(path, [SCENE_SUFFIX])) this.fresh.delete(path);
        else this.fresh.clear();
      }
      this.postpone();
    });
  }

  /** Returns what takes the wish back. */
  want(path: string): () => void {
    // A listener that is added again is still there only once.
    for (const type of ACTIVITY) window.addEventListener(type, this.postpone, true);
    this.wanted.add(path);
    this.postpone();
    return () => {
      this.wanted.delete(path);
      if (this.wanted.size === 0) for (const type of ACTIVITY) window.removeEventListener(type, this.postpone, true);
    };
  }

  private readonly postpone = (): void => {
    this.isIdle = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.drawWanted(), IDLE_MILLISECONDS);
  };

  private next(): string | undefined {
    return this.isIdle ? [...this.wanted].find((path) => !this.fresh.has(path)) : undefined;
  }

  private async drawWanted(): Promise<void> {
    const { editor } = this;
    this.isIdle = true;
    if (this.isDrawing || this.next() === undefined) return;
    if (editor.store.getState().showsGame || 'dragging' in document.body.dataset) return this.postpone();
    this.isDrawing = true;
    let side: SideRenderer | undefined;
    try {
      side = new SideRenderer(editor);
      side.renderer.resize(...SIZE);
      for (let path = this.next(); path !== undefined; path = this.next()) {
        this.fresh.add(path);
        this.urls.set(path, (await this.draw(side, path)) ? side.canvas.toDataURL() : '');
        this.changes.emit(path);
        await new Promise((resolve) => setTimeout(resolve));
      }
    } catch {
      // Without WebGL they keep their icons, and the viewport says why.
    } finally {
      side?.dispose();
      this.isDrawing = false;
    }
  }

  /** Whether the canvas now shows anything. */
  private async draw(side: SideRenderer, path: string): Promise<boolean> {
    const { editor } = this;
    const scene = new ObjectCounter(editor.project).ofFile(path).objects <= MAX_OBJECTS && editor.index.scene(path);
    if (!scene) return false;
    const [{ renderer }, preview] = [side, side.show(scene)];
    const viewpoint = Object.assign(new Viewpoint(), { size: SIZE });
    const render = (): void => {
      preview.world.transforms.flush();
      const bounds = new Stage(editor, preview, renderer, []).boundsOf([]);
      if (bounds) viewpoint.frame(bounds, MAX_ZOOM);
      renderer.render(preview.game, { views: [viewpoint.view] });
    };
    // The first drawing asks for its pictures and fonts, and their sizes then decide the framing.
    render();
    await Promise.all([renderer.textures.settled(), renderer.textures.settledFonts()]);
    render();
    return renderer.drawnItems(viewpoint.visible).length > 0;
  }
}

const thumbnailsOf = perEditor((editor) => new SceneThumbnails(editor));

/** The address of a picture of a scene or a prefab, once there is one. The last stays until the next is drawn. */
export function useSceneThumbnail(path: string, isScene: boolean): string | undefined {
  const thumbnails = thumbnailsOf(useEditor());
  const [, rerender] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    if (!isScene) return;
    const stops = [thumbnails.want(path), thumbnails.changes.subscribe((drawn) => drawn === path && rerender())];
    return () => {
      for (const stop of stops) stop();
    };
  }, [thumbnails, path, isScene]);
  return (isScene && thumbnails.urls.get(path)) || undefined;
}
