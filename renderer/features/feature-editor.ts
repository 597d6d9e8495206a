import type { LiveScene } from '@diorama/engine/preview/scene-preview';
import type { ComponentType } from 'react';
import type { Action } from '../core/action';
import type { Editor } from '../core/editor';
import type { Item } from '../core/selection';
import type { Binding } from '../fields/binding';
import type { Gizmo, PaintTool } from '../viewport/gizmo';
import type { Viewport } from '../viewport/viewport';

export interface PanelDefinition {
  id: string;
  title: string;
  icon: string;
  component: ComponentType;
  /** The panel that it opens as a tab beside. */
  near: string;
  /** It works on the running game, so the game's toolbar offers it. */
  isForPlay?: boolean;
}

/** What a folder here exports from `editor.ts` as `featureEditor`. Only a feature with special tools needs one. */
export interface FeatureEditor {
  gizmos?: Gizmo[];
  /** By the name that a field gives as its `widget`. */
  widgets?: Record<string, ComponentType<{ binding: Binding }>>;
  /** By the name that a field gives as its `widget`: a binding of a record, whose rows are shown in the field's place. */
  rows?: Record<string, (binding: Binding) => Binding | undefined>;
  /** By component type: shown above its fields while a single one is selected. */
  sections?: Record<string, ComponentType<{ item: Item }>>;
  /** By the suffix of a data file: shown above its fields while it is inspected. */
  fileSections?: Record<string, ComponentType<{ path: string; binding: Binding }>>;
  /** By the suffix of a text file or an asset: shown while it is inspected. */
  filePreviews?: Record<string, ComponentType<{ path: string }>>;
  /** By the suffix of a data file: the tab that it opens in. Its fields stay in Properties. */
  documents?: Record<string, ComponentType<{ path: string }>>;
  /** Runs for as long as a project is open. Returns what stops it. */
  watch?(editor: Editor): () => void;
  panels?: PanelDefinition[];
  actions?: Action[];
  /** Asked while the editor's tool is `paint`. It answers if the selection is something that it paints. */
  paintTool?(viewport: Viewport): PaintTool | undefined;
  /** Shown over a scene's viewport. */
  viewportLayers?: ComponentType<{ viewport: Viewport }>[];
  /** Called before each frame that a viewport draws, after its world has stepped. */
  preparePreview?(live: LiveScene, editor: Editor): void;
}
