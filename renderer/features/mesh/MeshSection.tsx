import { BUFFER_SUFFIX } from '@diorama/engine/assets/resource/format';
import { stemOf } from '@diorama/engine/base/paths';
import { freeName } from '@diorama/engine/document/model/ids';
import type { ReactNode } from 'react';
import { useEditor } from '../../core/context';
import { type Item, targetOf } from '../../core/selection';
import { Button } from '../../ui/controls';

/** A mesh with no buffer shows nothing, so this offers one. */
export function MeshSection({ item }: { item: Item }): ReactNode {
  const editor = useEditor();
  if (item.component?.values.vertices) return null;
  const create = (): void => {
    const stem = `/${stemOf(item.object.id).replace(/[^\p{L}\d_-]/gu, '') || 'mesh'}`;
    const file = freeName(stem, (name) => editor.project.files.has(name + BUFFER_SUFFIX)) + BUFFER_SUFFIX;
    editor.edit('New vertex buffer', [
      { op: 'createFile', file },
      { op: 'set', ...targetOf(item), field: 'vertices', value: file },
    ]);
  };
  return (
    <div className="card-section">
      <Button icon="plus" onClick={create}>
        New vertex buffer
      </Button>
    </div>
  );
}
