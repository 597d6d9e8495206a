import { hasSuffix } from '@diorama/engine/base/paths';
import type { ComponentType } from 'react';
import type { ContributionPoint } from '../../core/contributions';
import type { Editor } from '../../core/editor';
import type { Item } from '../../core/selection';
import type { Binding, Subject } from '../../fields/binding';

export interface PropertiesContribution {
  /** By component type: shown above its fields while a single one is selected. */
  sections?: Record<string, ComponentType<{ item: Item }>>;
  /** A hook, for a feature that shows things with other values than they store. It gives `subjects` itself if it has none. */
  useSubjectsAsShown?(items: readonly Item[], subjects: readonly Subject[]): readonly Subject[];
  /** By the suffix of a data file: shown above its fields while it is inspected. */
  fileSections?: Record<string, ComponentType<{ path: string; binding: Binding }>>;
  /** By the suffix of a text file or an asset: shown while it is inspected. */
  filePreviews?: Record<string, ComponentType<{ path: string }>>;
}

export const PROPERTIES_CONTRIBUTIONS: ContributionPoint<PropertiesContribution> = { name: 'properties' };

export function filePreviewOf({ contributions }: Editor, path: string): ComponentType<{ path: string }> | undefined {
  const previews = contributions
    .all(PROPERTIES_CONTRIBUTIONS)
    .flatMap(({ filePreviews = {} }) => Object.entries(filePreviews));
  return previews.find(([suffix]) => hasSuffix(path, [suffix]))?.[1];
}
