import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import type { ComponentType } from 'react';
import type { ContributionPoint } from '../core/contributions';
import type { Editor } from '../core/editor';
import type { Tool } from '../core/store';
import type { Gizmo, PaintTool } from './gizmo';
import type { Overlay } from './overlay';
import type { Stage } from './stage';
import type { Movable } from './tools/movables';
import type { Viewport } from './viewport';

export interface ViewportContribution {
  gizmos?: Gizmo[];
  /** Asked while the editor's tool is `paint`. It answers if the selection is something that it paints. */
  paintTool?(viewport: Viewport): PaintTool | undefined;
  /** What takes the pointer while one of these is the editor's tool. */
  tools?: Partial<Record<Tool, (viewport: Viewport) => PaintTool>>;
  /** For a feature that shows a thing elsewhere than its own values put it: where it is, and what moving it there edits. */
  movableAsShown?(movable: Movable, stage: Stage, editor: Editor): Movable | undefined;
  /** Draws over the scene, beneath the selection. */
  paintMarks?(overlay: Overlay, viewport: Viewport): void;
  /** Shown over a scene's viewport. */
  viewportLayers?: ComponentType<{ viewport: Viewport }>[];
  /** Shown in a viewport's toolbar, among what it previews. */
  toolbarItems?: ComponentType[];
  /** Called before each frame that a viewport draws, after its world has stepped. */
  preparePreview?(preview: ScenePreview, editor: Editor): void;
}

export const VIEWPORT_CONTRIBUTIONS: ContributionPoint<ViewportContribution> = { name: 'viewport' };
