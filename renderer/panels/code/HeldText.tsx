import { fileNameOf } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import { type ReactNode, useEffect, useState } from 'react';
import { useEditor } from '../../core/context';
import { holdText, textOfFile } from '../../core/texts';
import { EmptyState } from '../../ui/controls';

/** Shows its children once an asset is in memory as text, and otherwise says why it cannot be. */
export function HeldText({ path, children }: { path: string; children: ReactNode }): ReactNode {
  const editor = useEditor();
  const { project } = editor;
  const file = project.files.get(path);
  const [outcome, setOutcome] = useState<{ file?: ProjectFile; refusal?: string }>({});
  const isReady = project.heldBytes(path) !== undefined && textOfFile(project, path) !== undefined;
  useEffect(() => {
    if (isReady) return;
    holdText(editor, path).then(
      () => setOutcome({ file }),
      (error) => setOutcome({ file, refusal: messageOf(error) }),
    );
  }, [editor, path, file, isReady]);
  if (isReady) return children;
  if (outcome.file !== file || !outcome.refusal) return <div className="panel" />;
  return <EmptyState icon="file-x" title={`${fileNameOf(path)} cannot be opened as text`} hint={outcome.refusal} />;
}
