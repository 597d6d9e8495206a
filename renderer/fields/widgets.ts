import type { Field } from '@diorama/engine/document/fields';
import type { ReactNode } from 'react';
import type { FeatureEditor } from '../features/feature-editor';
import { FEATURE_EDITORS } from '../features/feature-editors';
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

const BY_NAME: Record<string, unknown> = Object.assign(
  { inline: InlineRecordWidget, maxCounts: MaxCountsWidget },
  ...FEATURE_EDITORS.map(({ widgets }) => widgets),
);

const ROWS: NonNullable<FeatureEditor['rows']> = Object.assign({}, ...FEATURE_EDITORS.map(({ rows }) => rows));

/** The record that is shown in place of a field, when its widget is one of rows. */
export function rowsFor(binding: Binding): Binding | undefined {
  return ROWS[binding.field.widget ?? '']?.(binding);
}

/** Undefined for a record or a list, which are laid out as rows of their own. */
export function widgetFor(field: Field): Widget | undefined {
  return (BY_NAME[field.widget ?? ''] ?? BY_KIND[field.kind]) as Widget | undefined;
}
