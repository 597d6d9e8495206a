import type { Field } from '@diorama/engine/document/schema/fields';
import type { ComponentType, ReactNode } from 'react';
import type { ContributionPoint } from '../core/contributions';
import type { Binding } from './binding';
import { ColorWidget } from './ColorWidget';
import { MaxCountsWidget } from './MaxCountsWidget';
import { InlineRecordWidget, NumberWidget, RangeWidget, RotationWidget, VectorWidget } from './number-widgets';
import { AssetWidget, ObjectWidget } from './reference-widgets';
import { BooleanWidget, ChoiceWidget, JsonWidget, StringWidget } from './simple-widgets';

type Widget = (props: { binding: Binding }) => ReactNode;

/** Each widget is typed for its own kind of value; the field's kind is what guarantees the match. */
const BY_KIND: Partial<Record<Field['kind'], unknown>> = {
  number: NumberWidget,
  range: RangeWidget,
  vector: VectorWidget,
  rotation: RotationWidget,
  color: ColorWidget,
  boolean: BooleanWidget,
  string: StringWidget,
  choice: ChoiceWidget,
  asset: AssetWidget,
  object: ObjectWidget,
  custom: JsonWidget,
};

const BY_NAME: Record<string, unknown> = {
  inline: InlineRecordWidget,
  maxCounts: MaxCountsWidget,
};

export interface FieldContribution {
  /** By the name that a field gives as its `widget`. */
  widgets?: Record<string, ComponentType<{ binding: Binding }>>;
  /** By the name that a field gives as its `widget`: a binding of a record, whose rows are shown in the field's place. */
  rows?: Record<string, (binding: Binding) => Binding | undefined>;
}

export const FIELD_CONTRIBUTIONS: ContributionPoint<FieldContribution> = { name: 'fields' };

const contributionWith = ({ editor }: Binding, part: 'widgets' | 'rows', name: string): FieldContribution | undefined =>
  editor.contributions.all(FIELD_CONTRIBUTIONS).find((contribution) => contribution[part]?.[name]);

/** The record that is shown in place of a field, when its widget is one of rows. */
export function rowsFor(binding: Binding): Binding | undefined {
  const { widget = '' } = binding.field;
  return contributionWith(binding, 'rows', widget)?.rows?.[widget](binding);
}

const PLAIN_KINDS: Field['kind'][] = ['number', 'range', 'vector', 'rotation', 'color', 'boolean', 'choice'];

/** Whether its widget shows the field's own value and nothing else of the project, and keeps nothing about one subject. */
export const isPlain = ({ kind, widget }: Field): boolean => widget === undefined && PLAIN_KINDS.includes(kind);

/** Undefined for a record or a list, which are laid out as rows of their own. */
export function widgetFor(binding: Binding): Widget | undefined {
  const { widget = '', kind } = binding.field;
  const contributed = contributionWith(binding, 'widgets', widget)?.widgets?.[widget];
  return (contributed ?? BY_NAME[widget] ?? BY_KIND[kind]) as Widget | undefined;
}
