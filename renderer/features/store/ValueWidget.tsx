import type { ReactNode } from 'react';
import type { Binding } from '../../fields/binding';
import { JsonWidget } from '../../fields/simple-widgets';
import { VALUE_TEXT } from './value-text';

export const ValueWidget = ({ binding }: { binding: Binding }): ReactNode => (
  <JsonWidget binding={binding} form={VALUE_TEXT} />
);
