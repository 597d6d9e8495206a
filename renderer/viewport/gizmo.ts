import type { Affine } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { Command } from '@diorama/engine/document/commands/command';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import type { DrawContext } from '@diorama/engine/render/drawing';
import type { Component } from '@diorama/engine/world/component';
import type { Editor } from '../core/editor';
import type { Edits } from '../core/focus';
import type { Item } from '../core/selection';
import type { Overlay } from './overlay';
import type { Stage } from './stage';

/** One component as a gizmo sees it. */
export interface GizmoSubject<Data extends object = object> {
  editor: Editor;
  preview: ScenePreview;
  item: Item;
  /** In the viewport's world, with its last valid values. */
  component: Component<Data>;
  /** From the component's own space to the world's. */
  matrix: Affine;
  /** It, or its object, is selected. */
  isSelected: boolean;
}

/** One undo step. */
export interface HandleEdit {
  label: string;
  commands: Command[];
}

/** A point that can be dragged to change a value. */
export interface Handle {
  /** In world space. */
  point: Vec2;
  color: string;
  /** Names the undo step, and shows on hover. */
  label: string;
  /** The commands for the handle being at this world point. They always apply to the state before the drag. */
  commands(point: Vec2, keys?: { altKey: boolean }): Command[];
  /** Drawn small and hollow, as one that adds something is. */
  isMinor?: boolean;
  /** What a double click does, and Delete once it has been clicked or dragged. */
  removal?: HandleEdit;
  /** What a click does, without Alt and with it. */
  click?: HandleEdit;
  altClick?: HandleEdit;
}

/** Takes the main button over the viewport, in place of selecting and moving. */
export interface PaintTool {
  press(event: PointerEvent): void;
  /** In world space; undefined once the pointer has left. */
  hover(point: Vec2 | undefined): void;
  paint(overlay: Overlay): void;
  /** In place of the scene's, while the viewport has the focus. */
  edits?(): Edits;
  /** Takes the arrow keys from the selected objects. A press is one step along an axis, or ten with Shift. */
  nudge?(steps: Vec2): void;
}

/** How the viewport shows the components of a type, beyond what the game draws. */
export interface Gizmo<Data extends object = object> {
  /** Without one it is for every selected component, of which it may use only the `item`: a viewport runs no project code. */
  type?: string;
  /** A badge at its origin, by which it can be clicked. The icon is SVG path data on a 24 by 24 grid. */
  marker?: { icon: string; color: string };
  paint?(overlay: Overlay, subject: GizmoSubject<Data>): void;
  /** Polygons in world space that lie over the whole scene, as a GUI does. No marker is painted on them. */
  overlays?(subject: GizmoSubject<Data>, context: DrawContext): Vec2[][];
  /** Polygons in world space that it covers. A click inside one picks the object, if nothing drawn is there. */
  areas?(subject: GizmoSubject<Data>): Vec2[][];
  /** For a shape that fills little of its bounds: whether a click hits it. Both `point` and `slop` are in world space. */
  covers?(subject: GizmoSubject<Data>, point: Vec2, slop: number): boolean;
  /** Points in world space that framing should include, when that is not its `areas`. */
  extent?(subject: GizmoSubject<Data>): Vec2[];
  /** Asked only while it is selected. */
  handles?(subject: GizmoSubject<Data>): Handle[];
  /** Those of the size tool. While there are any, they are the only handles. */
  sizeHandles?(subject: GizmoSubject<Data>, stage: Stage): Handle[];
}
