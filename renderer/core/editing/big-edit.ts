import { useEffect } from 'react';
import { counted } from '../../ui/format';
import type { Editor } from '../editor';

/** An edit to this many objects takes long enough to notice. */
const MANY_OBJECTS = 5000;

/** The edit that waits for its bar to reach the screen. */
let waiting: (() => unknown) | undefined;

function runWaiting(): void {
  const edit = waiting;
  waiting = undefined;
  edit?.();
}

/** Runs an edit, which is one step and cannot pause. If it is to many objects, a bar is put on the screen first. */
export function runBigEdit(editor: Editor, verb: string, objectCount: number, edit: () => unknown): void {
  runWaiting();
  if (objectCount < MANY_OBJECTS) return void edit();
  void editor.track(`${verb} ${counted(objectCount, 'object')}`, async (progress) => {
    waiting = () => progress.signal.aborted || edit();
    await progress.showNow();
    runWaiting();
  });
}

/** Input that comes while an edit waits for its bar runs the edit first, so nothing overtakes it. Call it before other listeners are added. */
export function useBigEditOrder(): void {
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['keydown', 'pointerdown'])
      window.addEventListener(type, runWaiting, { signal: listening.signal, capture: true });
    return () => listening.abort();
  }, []);
}
