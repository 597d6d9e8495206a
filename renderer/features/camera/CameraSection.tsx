import { canvasType } from '@diorama/engine/features/camera/schema';
import type { ReactNode } from 'react';
import { runAction } from '../../core/action-registry';
import { useEditor } from '../../core/context';
import type { Editor } from '../../core/editor';
import type { Item } from '../../core/selection';
import { Button } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { alignAction } from './align';

/** What decides the zoom in place of `orthoSize`, in words. */
function fitSource({ index, scene }: Editor): string | undefined {
  const { screenScaling = 'off' } = index.settings as { screenScaling?: string };
  if (screenScaling !== 'off') return "the project's screen scaling";
  const owner = Array.from(scene?.withType(canvasType.name) ?? [], (address) => scene?.get(address)).find((object) =>
    object?.components.some(({ type, values }) => type?.name === canvasType.name && values.enabled !== false),
  );
  return owner && `the Canvas of “${owner.record.id}”`;
}

export function CameraSection({ item }: { item: Item }): ReactNode {
  const editor = useEditor();
  const source = item.component?.values.projectionType === 'perspective' ? undefined : fitSource(editor);
  return (
    <>
      <div className="card-section">
        <Button
          icon={alignAction.icon}
          disabled={!alignAction.isEnabled?.(editor)}
          onClick={() => runAction(editor, alignAction.id)}
        >
          Align to view
        </Button>
      </div>
      {source && (
        <div className="field-note" role="note">
          <Icon name="info" size={13} />
          <p>Ortho size is unused while {source} fits the view to the screen.</p>
        </div>
      )}
    </>
  );
}
