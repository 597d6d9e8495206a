import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { splitAddress } from '@diorama/engine/document/model/ids';
import { runBigEdit } from '../core/editing/big-edit';
import type { Guide } from '../core/saved-layout';
import { select, selectionIn, toggleSelected } from '../core/selection';
import { usePreferences } from '../host/preferences';
import { type PointerDrag, trackPress } from '../ui/pointer-drag';
import { isPopupOpen } from '../ui/popup-press';
import { distance } from './geometry';
import type { Handle, HandleEdit } from './gizmo';
import { guideNear, rulerAt } from './rulers';
import { guideDrag, handleDrag, marqueeDrag, panDrag, rotateDrag, scaleDrag } from './tools/drags';
import { moveDrag } from './tools/move-drag';
import { type Axis, translateBy } from './tools/transforms';
import type { Viewport } from './viewport';

/** CSS pixels. */
const HANDLE_REACH = 7;
const ZOOM_PER_WHEEL_PIXEL = 1.0015;
const NUDGES: Record<string, Vec2 | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** What can be grabbed at a point, apart from the objects themselves. */
export type Grip = { handle: Handle } | { part: Axis };

/** Turns the pointer and keys over a viewport into selections, drags and changes of view. */
export class Interaction {
  private readonly viewport: Viewport;
  private readonly element: HTMLElement;
  private readonly showMenu: (event: PointerEvent) => void;
  private isSpaceHeld = false;
  /** Since a click last made an edit. A double click whose first half added a point must not remove that. */
  private pressesSinceEdit = Infinity;

  constructor(viewport: Viewport, element: HTMLElement, showMenu: (event: PointerEvent) => void, signal: AbortSignal) {
    this.viewport = viewport;
    this.element = element;
    this.showMenu = showMenu;
    element.addEventListener('pointerdown', (event) => this.press(event), { signal });
    element.addEventListener('pointermove', (event) => this.hover(event), { signal });
    element.addEventListener('pointerleave', () => viewport.paintTool()?.hover(undefined), { signal });
    element.addEventListener('dblclick', (event) => this.doubleClick(event), { signal });
    element.addEventListener('wheel', (event) => this.wheel(event), { signal, passive: false });
    element.addEventListener('keydown', (event) => this.keyDown(event), { signal });
    element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
    element.addEventListener('blur', () => this.holdSpace(false), { signal });
    window.addEventListener('keyup', (event) => event.code === 'Space' && this.holdSpace(false), {
      signal,
      capture: true,
    });
  }

  private holdSpace(isHeld: boolean): void {
    this.isSpaceHeld = isHeld;
    this.element.style.cursor = isHeld ? 'grab' : '';
  }

  private gripAt(point: Vec2): Grip | undefined {
    const { viewport } = this;
    const handle = viewport
      .handles()
      .find((each) => distance(viewport.viewpoint.toScreen(each.point), point) <= HANDLE_REACH);
    const part = viewport.transformGizmo()?.partAt(point);
    return handle && (part !== 'both' || this.isGizmoStandingIn()) ? { handle } : part && { part };
  }

  /**
   * Whether only components are selected, and the gizmo is their object's. A handle under its middle then comes first.
   * Otherwise that must not keep the selection from being moved.
   */
  private isGizmoStandingIn(): boolean {
    const { editor, stage, movables } = this.viewport;
    const selection = selectionIn(editor.store.getState(), stage.preview.scene.path);
    return movables.every(({ item }) => !selection.includes(item.address));
  }

  /** The ruler or the guide that a press would drag. Tools and handles come before a guide, and after a ruler. */
  private guideAt(event: PointerEvent): { axis: Guide['axis']; guide?: Guide } | undefined {
    const { viewport } = this;
    const point = viewport.screenPoint(event);
    const axis = rulerAt(point);
    if (axis !== undefined) return { axis };
    const guide = guideNear(viewport, viewport.worldPoint(event));
    return guide && !viewport.paintTool() && !this.gripAt(point) ? { axis: guide.axis, guide } : undefined;
  }

  private hover(event: PointerEvent): void {
    if (event.buttons !== 0 || this.isSpaceHeld) return;
    const tool = this.viewport.paintTool();
    const grip = this.gripAt(this.viewport.screenPoint(event));
    tool?.hover(this.viewport.worldPoint(event));
    this.viewport.pointer = this.viewport.worldPoint(event);
    const guideCursor = ['col-resize', 'row-resize'][this.guideAt(event)?.axis ?? -1];
    this.element.style.cursor = guideCursor ?? (tool ? 'crosshair' : grip ? 'pointer' : '');
    this.viewport.setGrip(grip);
  }

  private doubleClick(event: MouseEvent): void {
    const grip = this.gripAt(this.viewport.screenPoint(event));
    if (grip && 'handle' in grip && this.pressesSinceEdit > 1) {
      this.apply(grip.handle.removal);
      this.viewport.chooseHandle(undefined);
    }
  }

  private apply(edit: HandleEdit | undefined): void {
    const { viewport } = this;
    if (!edit) return;
    this.pressesSinceEdit = 0;
    viewport.editor.edit(edit.label, edit.commands, viewport.stage.preview.scene.path);
    viewport.setGrip(undefined);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { viewport } = this;
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    // A pinch arrives as a wheel with Control, in small steps; only a touchpad scrolls sideways, and that pans.
    if (event.deltaX !== 0 && !event.ctrlKey) {
      viewport.viewpoint.x += (event.deltaX * pixels) / viewport.viewpoint.zoom;
      viewport.viewpoint.y -= (event.deltaY * pixels) / viewport.viewpoint.zoom;
    } else {
      const speed = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 6 : 1;
      viewport.viewpoint.zoomAt(viewport.screenPoint(event), ZOOM_PER_WHEEL_PIXEL ** (-event.deltaY * pixels * speed));
    }
    viewport.viewChanged();
  }

  private keyDown(event: KeyboardEvent): void {
    const { editor, stage } = this.viewport;
    const nudge = NUDGES[event.key];
    if ((!nudge && event.code !== 'Space') || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!nudge) {
      this.holdSpace(true);
      return;
    }
    const [steps, tool] = [event.shiftKey ? 10 : 1, this.viewport.paintTool()];
    if (tool?.nudge) {
      tool.nudge([nudge[0] * steps, nudge[1] * steps]);
      return;
    }
    const { snap, snapStep } = usePreferences.getState();
    const length = (snap ? snapStep : 1) * steps;
    const { movables } = this.viewport;
    runBigEdit(editor, 'Moving', movables.length, () =>
      editor.edit('Nudge', translateBy(movables, [nudge[0] * length, nudge[1] * length]), stage.preview.scene.path),
    );
  }

  private press(event: PointerEvent): void {
    const { viewport } = this;
    const { editor, stage } = viewport;
    const closesPopup = isPopupOpen();
    event.preventDefault();
    this.element.focus();
    this.pressesSinceEdit++;
    const from = viewport.worldPoint(event);
    const { path } = stage.preview.scene;
    const selection = selectionIn(editor.store.getState(), path).map((address) => splitAddress(address)[0]);
    const hits = (): string[] => stage.pick(from, viewport.viewpoint.zoom, usePreferences.getState().showGizmos);
    const track = (begin: () => PointerDrag | undefined, click?: () => void): void =>
      trackPress(event, () => this.tidied(begin()), click);

    if (event.button !== 0 || this.isSpaceHeld) {
      const openMenu = (): void => {
        if (!hits().some((hit) => selection.includes(hit))) select(editor, hits().slice(0, 1), path);
        this.showMenu(event);
      };
      track(() => panDrag(viewport, from), event.button === 2 ? openMenu : undefined);
      return;
    }
    const tool = viewport.paintTool();
    const pulled = this.guideAt(event);
    if (pulled) {
      track(() => guideDrag(viewport, pulled.axis, pulled.guide));
      return;
    }
    if (tool) {
      if (!closesPopup) tool.press(event);
      return;
    }
    const grip = this.gripAt(viewport.screenPoint(event));
    const under = hits();
    viewport.setGrip(grip);
    viewport.chooseHandle(grip && 'handle' in grip ? grip.handle : undefined);
    const click = (): void => {
      if (grip && 'handle' in grip) {
        this.apply(event.altKey ? grip.handle.altClick : grip.handle.click);
      } else if (event.shiftKey || event.ctrlKey || event.metaKey) {
        if (under.length > 0) toggleSelected(editor, under[0]);
      } else if (under.length > 0 || !grip) {
        // Clicking again on the one selected object reaches the next beneath it.
        const next = selection.length === 1 ? under.indexOf(selection[0]) + 1 : 0;
        select(editor, under.length > 0 ? [under[next % under.length]] : [], path);
      }
    };
    track(() => (grip ? this.gripDrag(grip, from, event.altKey) : this.bodyDrag(event, from, under, selection)), click);
  }

  private gripDrag(grip: Grip, from: Vec2, isCopy: boolean): PointerDrag | undefined {
    const { viewport } = this;
    if ('handle' in grip) return handleDrag(viewport, grip.handle, from);
    const gizmo = viewport.transformGizmo();
    const movables = viewport.movables;
    if (gizmo?.tool === 'rotate') return rotateDrag(viewport, movables, from);
    return gizmo?.tool === 'scale'
      ? scaleDrag(viewport, movables, from, gizmo, grip.part)
      : moveDrag(viewport, from, grip.part === 'both' ? undefined : gizmo?.arms[grip.part], isCopy);
  }

  /** Dragging an object moves it, whatever the gizmo; dragging from nothing, or with the select tool, draws a marquee. */
  private bodyDrag(event: PointerEvent, from: Vec2, under: string[], selection: string[]): PointerDrag | undefined {
    const { viewport } = this;
    const { editor, stage } = viewport;
    const isOnSelection = under.some((hit) => selection.includes(hit));
    if (under.length === 0 || editor.store.getState().tool === 'select' || (event.shiftKey && !isOnSelection)) {
      return marqueeDrag(viewport, from, event.shiftKey);
    }
    if (!isOnSelection) select(editor, [under[0]], stage.preview.scene.path);
    return moveDrag(viewport, from, undefined, event.altKey);
  }

  /** However a drag ends, what it drew goes. */
  private tidied(drag: PointerDrag | undefined): PointerDrag | undefined {
    const clear = (): void => {
      this.viewport.setDragPainter(undefined);
      this.viewport.setGrip(undefined);
    };
    return (
      drag && {
        move: drag.move,
        end(pointer) {
          drag.end?.(pointer);
          clear();
        },
        cancel() {
          drag.cancel?.();
          clear();
        },
      }
    );
  }
}
