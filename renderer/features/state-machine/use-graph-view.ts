import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { type PointerEvent, type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { trackPress } from '../../ui/pointer-drag';
import { type GraphNode, NODE_SIZE } from './graph';

const [MIN_ZOOM, MAX_ZOOM] = [0.2, 2];
const ZOOM_PER_WHEEL_PIXEL = 1.0015;
/** In CSS pixels, around the nodes when all are framed. */
const MARGIN = 28;

/** The point of the graph that is in the middle of its element. */
interface View {
  x: number;
  y: number;
  zoom: number;
}

export interface GraphView extends View {
  element: RefObject<HTMLDivElement | null>;
  toGraph(pointer: { clientX: number; clientY: number }): Vec2;
  frameAll(): void;
  pan(press: PointerEvent, click?: () => void): void;
}

function framing(nodes: readonly GraphNode[], { clientWidth, clientHeight }: Element): View {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const parts = nodes.map(({ place }) => place[axis]);
    return [Math.min(...parts) - NODE_SIZE[axis] / 2, Math.max(...parts) + NODE_SIZE[axis] / 2];
  });
  const fit = Math.min((clientWidth - 2 * MARGIN) / (right - left), (clientHeight - 2 * MARGIN) / (bottom - top));
  return { x: (left + right) / 2, y: (top + bottom) / 2, zoom: clamp(fit, MIN_ZOOM, 1) };
}

function pointIn(element: Element, { x, y, zoom }: View, pointer: { clientX: number; clientY: number }): Vec2 {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [x + (pointer.clientX - left - width / 2) / zoom, y + (pointer.clientY - top - height / 2) / zoom];
}

/** Panning and zooming, as in the viewport. It frames all nodes whenever its size changes or a new one is out of view, until the user moves it. */
export function useGraphView(nodes: readonly GraphNode[]): GraphView {
  const element = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<View>({ x: 0, y: 0, zoom: 1 });
  const latest = useRef({ nodes, view, isMoved: false });
  Object.assign(latest.current, { nodes, view });
  const moveTo = (next: View): void => {
    Object.assign(latest.current, { view: next, isMoved: true });
    setView(next);
  };

  useLayoutEffect(() => {
    const graph = element.current as Element;
    const observer = new ResizeObserver(() => latest.current.isMoved || setView(framing(latest.current.nodes, graph)));
    observer.observe(graph);
    return () => observer.disconnect();
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is the number of nodes that sets it off.
  useLayoutEffect(() => {
    const { nodes: all, view: now, isMoved } = latest.current;
    const graph = element.current as Element;
    const halves = [graph.clientWidth, graph.clientHeight].map((side) => side / 2 / now.zoom);
    const isCut = ({ place }: GraphNode): boolean =>
      [now.x, now.y].some((middle, axis) => Math.abs(place[axis] - middle) + NODE_SIZE[axis] / 2 + 8 > halves[axis]);
    if (!isMoved && all.some(isCut)) setView(framing(all, graph));
  }, [nodes.length]);
  useEffect(() => {
    const graph = element.current as HTMLElement;
    const wheel = (event: WheelEvent): void => {
      event.preventDefault();
      const { view: before } = latest.current;
      const [dx, dy] = [event.deltaX, event.deltaY].map(
        (delta) => delta * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30),
      );
      // Only a touchpad scrolls sideways, and that pans.
      if (dx !== 0 && !event.ctrlKey) {
        moveTo({ ...before, x: before.x + dx / before.zoom, y: before.y + dy / before.zoom });
        return;
      }
      const [x, y] = pointIn(graph, before, event);
      const zoom = clamp(before.zoom * ZOOM_PER_WHEEL_PIXEL ** -dy, MIN_ZOOM, MAX_ZOOM);
      moveTo({ x: x + ((before.x - x) * before.zoom) / zoom, y: y + ((before.y - y) * before.zoom) / zoom, zoom });
    };
    graph.addEventListener('wheel', wheel, { passive: false });
    return () => graph.removeEventListener('wheel', wheel);
  });

  return {
    ...view,
    element,
    toGraph: (pointer) => pointIn(element.current as Element, latest.current.view, pointer),
    frameAll() {
      latest.current.isMoved = false;
      setView(framing(latest.current.nodes, element.current as Element));
    },
    pan(press, click) {
      const { x, y, zoom } = view;
      const move = ({ clientX, clientY }: { clientX: number; clientY: number }): void =>
        moveTo({ x: x - (clientX - press.clientX) / zoom, y: y - (clientY - press.clientY) / zoom, zoom });
      trackPress(press, () => ({ move }), click);
    },
  };
}
