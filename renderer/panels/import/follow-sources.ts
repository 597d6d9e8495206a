import { hasSuffix } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import { sourceLocation } from '@diorama/engine/import/update/record';
import { FOLLOWED_SUFFIXES } from '@diorama/engine/import/update/status';
import { dirOf, locationOf, recordOfSource } from '../../core/import-sources';
import { perEditor } from '../../core/per-editor';
import { toast } from '../../ui/toast';
import { hashFiles, sourceWatch } from './source-watch';

const isFollowed = (path: string): boolean => hasSuffix(path, FOLLOWED_SUFFIXES);

/** Imports each Aseprite file that comes into the project, and updates each import of one whenever it has been saved. */
export const followSources = perEditor((editor): void => {
  const { project } = editor;
  /** Each is imported once, so that an undo stays undone: by location, and for an update with the hash of the file. */
  const tried = new Set([...project.files.keys()].filter(isFollowed).map((path) => locationOf(editor, path)));
  let queue = Promise.resolve();
  const enqueue = (work: () => Promise<void>): void => {
    queue = queue.then(work).catch((error) => toast('error', `Nothing was imported. ${messageOf(error)}`));
  };
  const importOnce = async (key: string, location: string, record?: string): Promise<void> => {
    if (tried.has(key)) return;
    tried.add(key);
    await (await import('./quiet-import')).importQuietly(editor, location, record);
  };

  project.changes.subscribe(({ files, moves }) => {
    for (const path of [...files].filter(isFollowed)) {
      const [before] = [...moves].find(([, after]) => after === path) ?? [];
      enqueue(async () => {
        if (recordOfSource(editor, path)) await sourceWatch(editor).check();
        else if (project.files.has(path)) {
          const [location, moved] = [locationOf(editor, path), before && recordOfSource(editor, before)];
          // A file may be given a name that it has had before.
          if (moved) tried.delete(location);
          await importOnce(location, location, moved ? moved.path : undefined);
        }
      });
    }
  });

  /** By record, the key of its last update. A file that goes back to what it was before that is a change again. */
  const latest = new Map<string, string>();
  sourceWatch(editor).checked.subscribe((sources) => {
    for (const { record, state } of sources) {
      const location = sourceLocation(record, dirOf(editor));
      if (state !== 'changed' || !location || !isFollowed(location)) continue;
      enqueue(async () => {
        const key = `${location} ${await hashFiles([location])}`;
        if (latest.get(record.path) !== key) tried.delete(key);
        latest.set(record.path, key);
        await importOnce(key, location, record.path);
      });
    }
  });
});
