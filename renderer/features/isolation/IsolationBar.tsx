import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { isolationOf } from '../../core/editing/isolation';
import { Button } from '../../ui/controls';
import { counted } from '../../ui/format';
import type { Viewport } from '../../viewport/viewport';
import { toggleIsolation } from './isolation';

export function IsolationBar({ viewport: { editor, stage } }: { viewport: Viewport }): ReactNode {
  const others = useStore(isolationOf(editor), (scenes) => scenes[stage.preview.scene.path]);
  if (!others) return null;
  return (
    <div className="popup viewport-bar" style={{ top: 'auto', bottom: 8 }}>
      {counted(others.size, 'object')} out of sight
      <Button onClick={() => toggleIsolation(editor)}>Show All</Button>
    </div>
  );
}
