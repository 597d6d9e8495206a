import './import.css';
import { fileNameOf } from '@diorama/engine/base/paths';
import { sourceNameOf } from '@diorama/engine/import/update/record';
import type { SourceState } from '@diorama/engine/import/update/status';
import { type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../../core/context';
import { atlasMadeFrom, locationOf, recordOfSource } from '../../core/import-sources';
import { openFile } from '../../core/navigation';
import { Button } from '../../ui/controls';
import { counted } from '../../ui/format';
import { useReading } from '../../ui/hooks';
import { Icon } from '../../ui/Icon';
import { followSources } from './follow-sources';
import { locateSource, updateImports } from './prompt';
import { sourceWatch } from './source-watch';

const STATE_WORDS: Record<SourceState, string> = {
  current: 'The source has not changed since it was imported.',
  changed: 'The source has changed. Updating keeps your edits.',
  missing: 'The source is not there. The imported files work without it.',
  unknown: 'The source was dropped on the window, which does not tell where it is.',
};

/** For an Aseprite file in Properties. */
export function FollowedSource({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const atlas = useReading(editor.index.changes, () => atlasMadeFrom(editor, path));
  return atlas ? (
    <>
      <p>Each save in Aseprite updates its atlas. Drag it into the viewport to make a sprite.</p>
      <Button onClick={() => openFile(editor, atlas)}>Open {fileNameOf(atlas)}</Button>
    </>
  ) : (
    <>
      <p>It has no atlas yet, so no scene can use it.</p>
      <Button
        onClick={async () =>
          (await import('./quiet-import')).importQuietly(
            editor,
            locationOf(editor, path),
            recordOfSource(editor, path)?.path,
          )
        }
      >
        Make its atlas
      </Button>
    </>
  );
}

/** For the status bar. */
export function ChangedSources(): ReactNode {
  const editor = useEditor();
  const { sources } = useStore(sourceWatch(editor).store);
  useEffect(() => followSources(editor), [editor]);
  const records = sources.filter(({ state }) => state === 'changed').map(({ record }) => record);
  if (records.length === 0) return null;
  return (
    <button
      type="button"
      className="changed-sources"
      title={`Import again, and keep your edits:\n${records.map(({ source }) => source).join('\n')}`}
      onClick={() => updateImports(editor, records)}
    >
      <Icon name="refresh-cw" size={12} />
      <span className="clip">
        {records.length === 1 ? `${sourceNameOf(records[0])} has` : `${counted(records.length, 'source')} have`} changed
      </span>
      <strong>Update</strong>
    </button>
  );
}

/** What Properties shows for the record of an import. */
export function SourceSection({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const source = useStore(sourceWatch(editor).store).sources.find(({ record }) => record.path === path);
  if (!source) return null;
  const { record, state } = source;
  return (
    <div className="import-source">
      <strong>{record.source}</strong>
      <p>{STATE_WORDS[state]}</p>
      <div>
        <Button
          icon="refresh-cw"
          look={state === 'changed' ? 'primary' : undefined}
          disabled={state === 'missing' || state === 'unknown'}
          onClick={() => updateImports(editor, [record])}
        >
          Update
        </Button>
        <Button icon="folder-search" onClick={() => locateSource(record)}>
          Locate…
        </Button>
      </div>
      <p className="faint">
        This file remembers the {counted(record.files.length, 'file')} as they were imported, to tell your edits from
        the source's. Keep it in version control. No game carries it.
      </p>
    </div>
  );
}
