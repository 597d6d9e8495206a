import { hasSuffix } from '@diorama/engine/base/paths';
import type { ComponentType } from 'react';
import type { ContributionPoint } from './contributions';
import type { Editor } from './editor';

export interface PanelDefinition {
  id: string;
  title: string;
  icon: string;
  component: ComponentType;
  /** The panel that it opens as a tab beside. */
  near: string;
  /** In pixels. A lower group grows to this as the panel opens in it. */
  height?: number;
  /** It opens under `near` and not as its tab, and widens that column to this many pixels. */
  sidebarWidth?: number;
  /** It works on the running game, so the game's toolbar offers it. */
  isForPlay?: boolean;
}

export const PANEL_DEFINITIONS: ContributionPoint<PanelDefinition> = { name: 'panels' };

export type DocumentView = ComponentType<{ path: string }>;

export interface DocumentContribution {
  /** By the suffix of a data or text file: the tab that it opens in. Any fields stay in Properties. */
  documents?: Record<string, DocumentView>;
}

export const DOCUMENT_CONTRIBUTIONS: ContributionPoint<DocumentContribution> = { name: 'documents' };

export function documentViewOf({ contributions }: Editor, path: string): DocumentView | undefined {
  const views = contributions.all(DOCUMENT_CONTRIBUTIONS).flatMap(({ documents = {} }) => Object.entries(documents));
  return views.find(([suffix]) => hasSuffix(path, [suffix]))?.[1];
}

/** Each is awaited before the project closes, so that it can offer to keep work that is not in a file yet. */
export const BEFORE_LEAVING: ContributionPoint<(editor: Editor) => Promise<void>> = { name: 'beforeLeaving' };
