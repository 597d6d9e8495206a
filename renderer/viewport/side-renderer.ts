import { DRAWINGS } from '@diorama/engine/catalog/drawings';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { ScenePreview } from '@diorama/engine/preview/scene-preview';
import { Renderer } from '@diorama/engine/render/renderer';
import type { Editor } from '../core/editor';
import { releaseContext } from './webgl';

/** Draws a scene that is not the one being edited, on a canvas of its own. It throws without WebGL. */
export class SideRenderer {
  readonly canvas = document.createElement('canvas');
  readonly renderer: Renderer;
  private readonly editor: Editor;
  private readonly stopListening: () => void;
  private preview: ScenePreview | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
    this.renderer = new Renderer(this.canvas, DRAWINGS, editor.disk.readAsset);
    this.stopListening = editor.index.changes.subscribe(({ files }) => {
      for (const path of files) this.renderer.textures.refresh(path);
    });
  }

  /** The result follows the scene's edits, until the next call. */
  show(scene: ExpandedScene): ScenePreview {
    this.preview?.dispose();
    this.preview = new ScenePreview(this.editor.index, scene, this.editor.features);
    return this.preview;
  }

  dispose(): void {
    this.stopListening();
    this.preview?.dispose();
    this.renderer.dispose();
    releaseContext(this.canvas);
    this.canvas.remove();
  }
}
