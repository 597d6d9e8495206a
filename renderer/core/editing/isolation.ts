import { createStore } from 'zustand';
import { perEditor } from '../per-editor';

/** By scene path, the addresses of the objects that are out of sight. So what is added meanwhile shows. */
export const isolationOf = perEditor(() => createStore<Record<string, ReadonlySet<string> | undefined>>(() => ({})));
