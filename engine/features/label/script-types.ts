import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  declarations: `
  export interface TextMetrics { width: number; height: number; max_ascent: number; max_descent: number; line_count: number }
  /** What fills the placeholders of a text. */
  export type TextValues = Record<string, string | number>;`,
  functions: {
    'label.set_text': { text: 'string | number' },
    'label.set_text_key': { values: 'TextValues' },
    'label.get_text_metrics': { returns: 'TextMetrics' },
    'resource.get_text_metrics': {
      options:
        '{ width?: number; line_break?: boolean; leading?: number; tracking?: number; font_size?: number; markup?: boolean; unicode_layout?: boolean }',
      returns: 'TextMetrics',
    },
  },
  fields: { textValues: 'TextValues' },
};
