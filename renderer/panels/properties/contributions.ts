import type { ComponentType } from 'react';
import type { ContributionPoint } from '../../core/contributions';
import type { Item } from '../../core/selection';
import type { Binding } from '../../fields/binding';

export interface PropertiesContribution {
  /** By component type: shown above its fields while a single one is selected. */
  sections?: Record<string, ComponentType<{ item: Item }>>;
  /** By the suffix of a data file: shown above its fields while it is inspected. */
  fileSections?: Record<string, ComponentType<{ path: string; binding: Binding }>>;
  /** By the suffix of a text file or an asset: shown while it is inspected. */
  filePreviews?: Record<string, ComponentType<{ path: string }>>;
}

export const PROPERTIES_CONTRIBUTIONS: ContributionPoint<PropertiesContribution> = { name: 'properties' };
