import { jsonEqual } from '@diorama/engine/base/json';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { type RefObject, useRef, useState } from 'react';
import { useEditor } from '../../core/context';
import { useDropZone } from '../../ui/drag-drop';
import { type Indicator, planDrop } from './drop-plan';
import { INDENT, ROW_HEIGHT } from './rows';
import type { Rows } from './use-rows';

/** Within this many pixels of an edge the list scrolls, faster nearer the edge. */
const SCROLL_MARGIN = 28;
const SCROLL_PIXELS_PER_MILLISECOND = 1.1;
/** Hovering over a closed object for this long opens it. */
const OPEN_AFTER_MILLISECONDS = 800;

/** Makes the tree take drops. Returns what to draw for the one in progress. */
export function useOutlineDrop(
  tree: RefObject<HTMLElement | null>,
  scene: ExpandedScene,
  { rows, setOpen }: Rows,
): Indicator | undefined {
  const editor = useEditor();
  const [indicator, setIndicator] = useState<Indicator>();
  const hover = useRef({ since: 0, lastTime: 0 });

  useDropZone(tree, {
    isQuiet: true,
    leave: () => setIndicator(undefined),
    offer(cargo, { clientX, clientY, altKey }) {
      const element = tree.current as HTMLElement;
      const box = element.getBoundingClientRect();
      const now = performance.now();
      const push = Math.max(0, clientY - (box.bottom - SCROLL_MARGIN)) - Math.max(0, box.top + SCROLL_MARGIN - clientY);
      element.scrollTop +=
        (push / SCROLL_MARGIN) * SCROLL_PIXELS_PER_MILLISECOND * Math.min(now - hover.current.lastTime, 50);
      hover.current.lastTime = now;

      const y = (clientY - box.top + element.scrollTop) / ROW_HEIGHT;
      const plan = planDrop(editor, scene, rows, cargo, {
        y,
        depth: Math.floor((clientX - box.left - 16) / INDENT),
        isCopy: altKey,
      });
      const target = plan.indicator?.kind === 'row' ? [rows[plan.indicator.index].address] : [];
      if (!jsonEqual(plan.indicator, indicator)) {
        hover.current.since = now;
        setIndicator(plan.indicator);
      } else if (now - hover.current.since > OPEN_AFTER_MILLISECONDS) {
        setOpen(target, true);
      }
      const { hint, drop } = plan;
      const dropAndShow = (): void => {
        drop?.();
        setOpen(target, true);
      };
      return { hint, drop: drop && dropAndShow };
    },
  });
  return indicator;
}
