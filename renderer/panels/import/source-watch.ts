import { Emitter } from '@diorama/engine/base/emitter';
import { type ImportRecord, isRecordPath, recordsIn } from '@diorama/engine/import/update/record';
import { type HashFiles, type SourceState, sourceState } from '@diorama/engine/import/update/status';
import { createStore, type StoreApi } from 'zustand';
import { dirOf } from '../../core/import-sources';
import { perEditor } from '../../core/per-editor';
import { call } from '../../host/server';

const LEAST_PAUSE_MILLISECONDS = 3000;
/** The pause between checks is at least this many times as long as a check, so a large import is checked less often. */
const PAUSE_PER_CHECK = 20;

export interface Source {
  record: ImportRecord;
  state: SourceState;
}

interface SourceWatch {
  store: StoreApi<{ sources: Source[] }>;
  /** Fires with what each check has found, changed or not. */
  checked: Emitter<Source[]>;
  /** Undefined when the server could not be asked. */
  check(): Promise<Source[] | undefined>;
}

export const hashFiles: HashFiles = async (locations) => (await call('POST /api/import/hashes', { locations })).hashes;

const isAlike = (a: Source, b: Source | undefined): boolean =>
  a.state === b?.state && a.record.path === b.record.path && a.record.files === b.record.files;

/** Knows whether the source of each import has changed. It asks while the window shows, and at once on coming back to it. */
export const sourceWatch = perEditor((editor): SourceWatch => {
  const store = createStore<{ sources: Source[] }>(() => ({ sources: [] }));
  let timer: ReturnType<typeof setTimeout> | undefined;
  let latest = 0;
  const checked = new Emitter<Source[]>();

  async function check(): Promise<Source[] | undefined> {
    clearTimeout(timer);
    const [turn, start, records] = [++latest, performance.now(), recordsIn(editor.project)];
    let sources: Source[] | undefined = [];
    try {
      for (const record of records)
        sources.push({ record, state: await sourceState(record, dirOf(editor), hashFiles) });
    } catch {
      // The status bar already tells of a lost server.
      sources = undefined;
    }
    if (turn !== latest) return sources;
    const known = store.getState().sources;
    if (sources && (sources.length !== known.length || sources.some((each, i) => !isAlike(each, known[i]))))
      store.setState({ sources });
    if (sources) checked.emit(sources);
    const pause = Math.max(LEAST_PAUSE_MILLISECONDS, PAUSE_PER_CHECK * (performance.now() - start));
    if (records.length > 0) timer = setTimeout(() => document.hidden || check(), Math.min(pause, 60_000));
    return sources;
  }

  const listening = new AbortController();
  window.addEventListener('focus', check, { signal: listening.signal });
  document.addEventListener('visibilitychange', check, { signal: listening.signal });
  editor.project.changes.subscribe(({ files }) => [...files].some(isRecordPath) && void check());
  editor.closed.subscribe(() => {
    listening.abort();
    clearTimeout(timer);
    latest++;
  });
  void check();
  return { store, checked, check };
});
