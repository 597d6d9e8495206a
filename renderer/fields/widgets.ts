import type { Field } from '@diorama/engine/document/schema/fields';
import type { ReactNode } from 'react';
import { FEATURE_EDITORS } from '../app/feature-editors';
import type { FeatureEditor } from '../features/feature-editor';
import { ReplayEventsWidget } from '../game/ReplayEventsWidget';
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
  replayEvents: ReplayEventsWidget,
};

/** Looked up at each use, since features show rows of fields too, and so may load before this list is complete. */
const featureWith = (part: 'widgets' | 'rows', name: string): FeatureEditor | undefined =>
  FEATURE_EDITORS.find((feature) => feature[part]?.[name]);

/** The record that is shown in place of a field, when its widget is one of rows. */
export function rowsFor(binding: Binding): Binding | undefined {
  const { widget = '' } = binding.field;
  return featureWith('rows', widget)?.rows?.[widget](binding);
}

/** Undefined for a record or a list, which are laid out as rows of their own. */
export function widgetFor(field: Field): Widget | undefined {
  const { widget = '' } = field;
  return (featureWith('widgets', widget)?.widgets?.[widget] ?? BY_NAME[widget] ?? BY_KIND[field.kind]) as
    | Widget
    | undefined;
}
