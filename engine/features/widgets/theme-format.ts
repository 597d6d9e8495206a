import { TEXT_STYLE_SUFFIX } from '../../assets/text/style';
import type { JsonObject } from '../../base/json';
import { FONT_SUFFIXES, IMAGE_SUFFIXES, SOUND_SUFFIXES } from '../../base/paths';
import type { Finding } from '../../base/problem';
import { type DataOf, field } from '../../document/schema/fields';
import type { FileType } from '../../document/schema/schema';

export const THEME_SUFFIX = '.theme.json';

export const STATES = ['normal', 'hovered', 'focused', 'pressed', 'disabled'] as const;
const PARTS = [
  'button',
  'panel',
  'row',
  'track',
  'fill',
  'knob',
  'field',
  'tab',
  'selectedTab',
  'option',
  'scrollbar',
] as const;

export type WidgetState = (typeof STATES)[number];
export type PartName = (typeof PARTS)[number];

const isPlain = ({ image }: JsonObject): boolean => image === '';

const STYLE_FIELDS = {
  part: field.choice('button', PARTS, {
    doc: 'What it styles. A row is the whole of a toggle, slider, drop-down or text field.',
  }),
  state: field.choice('normal', STATES, { doc: 'A state with no style of its own is the normal one, shaded.' }),
  image: field.asset(IMAGE_SUFFIXES, { doc: 'The picture. Without one the part is plain.' }),
  slice9: field.vec4([0, 0, 0, 0], {
    doc: 'The pixels at the left, top, right and bottom of the picture that keep their size.',
    label: 'Nine-slice',
    axes: ['l', 't', 'r', 'b'],
    min: 0,
    shownWhen: (values) => !isPlain(values),
  }),
  color: field.color([1, 1, 1, 1], { doc: 'Fills it, or multiplies its picture.' }),
  cornerRadius: field.number(0, { doc: 'Rounds its corners.', min: 0, shownWhen: isPlain }),
  borderWidth: field.number(0, {
    doc: 'The width of a border, which is drawn just inside its edge.',
    min: 0,
    shownWhen: isPlain,
  }),
  borderColor: field.color([0, 0, 0, 1], { doc: 'The colour of the border.', shownWhen: isPlain }),
  textColor: field.color([1, 1, 1, 1], { doc: 'The colour of the text on it.' }),
};

export type Style = Omit<DataOf<typeof STYLE_FIELDS>, 'part' | 'state'>;

const SOUND_FIELDS = {
  focusSound: field.asset(SOUND_SUFFIXES, { doc: 'Plays as keys or a gamepad move the focus.', section: 'Sounds' }),
  pressSound: field.asset(SOUND_SUFFIXES, { doc: 'Plays as a button is pressed or a list drops down.' }),
  changeSound: field.asset(SOUND_SUFFIXES, { doc: 'Plays as the player changes a value.' }),
  cancelSound: field.asset(SOUND_SUFFIXES, { doc: 'Plays as Escape or the back button closes something.' }),
};

export type SoundName = keyof typeof SOUND_FIELDS;

export const THEME_FIELDS = {
  look: field.choice('auto', ['auto', 'smooth', 'pixel'], {
    doc: 'The shapes of the parts that have no style below. With auto, a project of pixel art has the pixel look.',
  }),
  font: field.asset([...FONT_SUFFIXES, TEXT_STYLE_SUFFIX], { doc: 'A font file or a text style.' }),
  fontSize: field.number(0, {
    doc: "The size of the widgets' text, which their spacing follows. At 0 it suits the design size.",
    min: 0,
    max: 512,
  }),
  panelColor: field.color([0.106, 0.118, 0.18, 1], { doc: 'The colour of panels and pages.', section: 'Colors' }),
  controlColor: field.color([0.235, 0.263, 0.388, 1], { doc: 'The colour of buttons, tabs and tracks.' }),
  accentColor: field.color([0.42, 0.66, 1, 1], { doc: 'The colour of the focus, and of what is on or filled.' }),
  textColor: field.color([0.945, 0.953, 0.98, 1], { doc: 'The colour of text and knobs.' }),
  styles: field.list(field.record(STYLE_FIELDS, { doc: 'One part in one state.' }), {
    doc: 'Your own art for parts of widgets, in place of what the look and the colours give.',
    itemLabel: 'Style',
    section: 'Styles',
  }),
  ...SOUND_FIELDS,
  soundGroup: field.string('master', { doc: 'The sound group that sets the volume of these sounds.' }),
};

export type ThemeData = DataOf<typeof THEME_FIELDS>;

function validate({ styles }: ThemeData): Finding[] {
  return styles.flatMap(({ part, state }, i): Finding[] => {
    if (styles.findIndex((other) => other.part === part && other.state === state) === i) return [];
    const message = `The ${part} already has a style for "${state}", so this has no effect. Choose another state, or remove it.`;
    return [{ severity: 'warning', field: `styles[${i}].state`, message }];
  });
}

export const THEME_FILE_TYPE: FileType = {
  suffix: THEME_SUFFIX,
  label: 'Theme',
  icon: 'palette',
  fields: THEME_FIELDS,
  template: {},
  validate,
  featuresFor: (values) => (Object.keys(SOUND_FIELDS).some((name) => values[name]) ? ['sound'] : []),
};

export const THEME_SETTINGS = {
  guiTheme: field.asset([THEME_SUFFIX], {
    doc: 'How widgets look and sound. Without one they have the built-in look.',
    label: 'Theme',
    section: 'Widgets',
  }),
};
