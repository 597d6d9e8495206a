import { namesInList } from '../../../document/schema/field-walk';
import { type Field, type FieldOf, field, type NameSet } from '../../../document/schema/fields';
import { BINDINGS_FIELDS } from './schema';

const HASH = String.raw`\s*(?:hash\s*\(\s*)?$`;
const ARGUMENT_OF_INPUT = new RegExp(String.raw`\binput\.\w+\s*\(${HASH}`);
/** The start of a function that gets a name, with the parameter that holds it. */
const HANDLER = /\b(on_?input|on_?message)\b\s*[:=]?\s*(?:function\s*)?\(\s*\w+[^,)]*,\s*(\w+)/gi;

/** The string is passed to `input`, or is compared with the action inside an input handler. */
function isActionAfter(source: string): boolean {
  const end = source.slice(-200);
  if (ARGUMENT_OF_INPUT.test(end)) return true;
  const [, handler = '', parameter] = [...source.matchAll(HANDLER)].at(-1) ?? [];
  return /input/i.test(handler) && new RegExp(String.raw`(?<![.\w])${parameter}\s*[=~!]==?${HASH}`).test(end);
}

const ACTION_TAG = /\[action=(?:"([^"[\]]*)"|([^\s"[\]]+))\s*\]/g;

/** Puts what `map` gives in place of the name in each `[action]` tag. A name that no tag can hold is not put in. */
const mapActionNames = (text: string, map: (name: string) => string): string =>
  text.replace(ACTION_TAG, (tag, quoted?: string, bare?: string) => {
    const old = quoted ?? bare ?? '';
    const name = map(old);
    if (name === old || /["[\]]/.test(name)) return tag;
    return /\s/.test(name) ? `[action="${name}"]` : `[action=${name}]`;
  });

export const ACTION_NAMES: NameSet = {
  namesIn: ({ bindings }) => namesInList(BINDINGS_FIELDS.bindings, bindings, 'action'),
  allowsRepeats: true,
  isNameAfter: isActionAfter,
  mapInMarkup: mapActionNames,
  keyPrefix: 'action.',
};

/** The choice of no action, in a field where an empty value means something else. */
export const NO_ACTION = '(none)';

/** Names one of the project's input actions, or none, which the editor shows as `placeholder`. */
export function actionField(
  options: Pick<Field, 'doc' | 'section' | 'shownWhen'>,
  placeholder = 'None',
): FieldOf<string> {
  return field.string('', {
    ...options,
    placeholder,
    widget: 'inputAction',
    refersTo: { names: ACTION_NAMES, in: 'project' },
  });
}
