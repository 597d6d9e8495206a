import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { Change } from '@diorama/engine/document/model/patch';
import { createContext, useContext } from 'react';
import { useStore } from 'zustand';
import { useEvents } from '../ui/hooks';
import type { Editor } from './editor';
import type { EditorState } from './store';

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  return useContext(EditorContext) as Editor;
}

export function useEditorState<T>(select: (state: EditorState) => T): T {
  return useStore(useEditor().store, select);
}

const changesFiles = ({ files }: Change): boolean => files.size > 0;

/** Renders again when a file is added, removed or replaced. Returns a number that changes each time. */
export function useFileChanges(): number {
  return useEvents(useEditor().index.changes, changesFiles);
}

const changesMoreThanPoses = ({ isPoseOnly }: Change): boolean => !isPoseOnly;

/** Renders again at any edit but one that only moves, turns or scales objects. Returns a number that changes each time. */
export function useChangesBeyondPoses(): number {
  return useEvents(useEditor().index.changes, changesMoreThanPoses);
}

/** The scene that the outline shows. Edits within it do not render the caller again. */
export function useActiveScene(): ExpandedScene | undefined {
  useFileChanges();
  return useEditor().index.scene(useEditorState((state) => state.activeScene) ?? '');
}
