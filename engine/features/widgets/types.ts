import type { JsonObject } from '../../base/json';
import type { Finding } from '../../base/problem';
import { type DataOf, type FieldOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { actionField, NO_ACTION } from '../../scripting/stdlib/input/action-names';
import { CAPTION_FIELDS, captionFieldsCalled, IN_GUI } from '../gui/api';
import { THEME_SUFFIX } from './theme-format';

export const MAX_TEXT_LENGTH = 1000;

/** In a running GUI it is the id of a node, or empty. */
const nodeField = (doc: string, label?: string): FieldOf<string> =>
  field.object({ doc, ...(label && { label }) }) as FieldOf<never>;

const ON_BOX = { ...IN_GUI, category: 'Widgets', addedWith: [{ type: 'guiBox' }] };

const theme = field.asset([THEME_SUFFIX], {
  doc: "A theme for this widget and those inside it, in place of the project's.",
});

const store = field.string('', {
  doc: "The name of a value in the game's store. The widget shows that value, and writes to it.",
  label: 'Store value',
});

const FOCUS_FIELDS = {
  focused: field.boolean(false, { doc: 'Takes the focus whenever it appears.', section: 'Focus' }),
  disabled: field.boolean(false, { doc: 'It is greyed, and cannot be used.' }),
  focusUp: nodeField('The widget that gets the focus on Up, in place of the nearest one above.', 'Up'),
  focusDown: nodeField('The widget that gets the focus on Down, in place of the nearest one below.', 'Down'),
  focusLeft: nodeField('The widget that gets the focus on Left, in place of the nearest one to the left.', 'Left'),
  focusRight: nodeField('The widget that gets the focus on Right, in place of the nearest one to the right.', 'Right'),
  theme: { ...theme, section: 'Look' },
};

/** What any widget may have. */
export type CommonData = Partial<DataOf<typeof FOCUS_FIELDS> & { store: string; value: unknown; onlyOnTouch: boolean }>;

export const captionType = defineComponentType({
  name: 'guiCaption',
  label: 'Caption',
  doc: "Makes a box a text in the theme's font and colour.",
  icon: 'type',
  ...ON_BOX,
  fields: {
    ...CAPTION_FIELDS,
    align: field.choice('left', ['left', 'center', 'right'], { doc: 'Where its words are in its box.' }),
    isHeading: field.boolean(false, {
      doc: 'Makes the text larger and bold, except in the pixel look.',
      label: 'Heading',
    }),
    theme,
  },
});

export const buttonType = defineComponentType({
  name: 'guiButton',
  label: 'Button',
  doc: "Makes a box a button. A press posts button_pressed to the GUI's scripts.",
  icon: 'square-mouse-pointer',
  ...ON_BOX,
  fields: {
    ...CAPTION_FIELDS,
    opens: nodeField('A panel that a press opens.'),
    closesPanel: field.boolean(false, { doc: 'A press closes the panel that it is in.' }),
    ...FOCUS_FIELDS,
  },
});

export const toggleType = defineComponentType({
  name: 'guiToggle',
  label: 'Toggle',
  doc: 'Makes a box a switch that is on or off.',
  icon: 'toggle-right',
  ...ON_BOX,
  fields: {
    ...CAPTION_FIELDS,
    value: field.boolean(false, { doc: 'Whether it is on.', label: 'On' }),
    store,
    ...FOCUS_FIELDS,
  },
});

const RANGE_FIELDS = {
  value: field.number(0.5, { doc: 'Its value at the start.', step: 0.01 }),
  min: field.number(0, { doc: 'The value at its left end.' }),
  max: field.number(1, { doc: 'The value at its right end.' }),
  readout: field.choice('none', ['none', 'percent', 'number'], { doc: 'Writes the value beside the bar.' }),
};

export type RangeData = DataOf<typeof RANGE_FIELDS>;

const checkRange = ({ min, max }: RangeData): Finding[] =>
  max > min ? [] : [{ severity: 'error', field: 'max', message: `max must be above min (${min}), not ${max}.` }];

export const sliderType = defineComponentType({
  name: 'guiSlider',
  label: 'Slider',
  doc: 'Makes a box a slider for a number.',
  icon: 'sliders-horizontal',
  ...ON_BOX,
  fields: {
    ...CAPTION_FIELDS,
    ...RANGE_FIELDS,
    step: field.number(0, {
      doc: 'Its values are this far apart. At 0 it takes any, and a key moves it by a twentieth.',
      min: 0,
      step: 0.01,
    }),
    store,
    ...FOCUS_FIELDS,
  },
  validate: (data) => checkRange(data),
});

export const progressType = defineComponentType({
  name: 'guiProgress',
  label: 'Progress bar',
  doc: 'Makes a box a bar that shows a number, such as health.',
  icon: 'battery-medium',
  ...ON_BOX,
  fields: {
    ...CAPTION_FIELDS,
    ...RANGE_FIELDS,
    store: { ...store, doc: "The name of a value in the game's store that it shows." },
    theme,
  },
  validate: (data) => checkRange(data),
});

const chosen = (doc: string): FieldOf<number> => field.number(1, { doc, label: 'Chosen', integer: true, min: 1 });

export const dropDownType = defineComponentType({
  name: 'guiDropDown',
  label: 'Drop-down',
  doc: 'Makes a box a choice of one among several.',
  icon: 'square-chevron-down',
  ...ON_BOX,
  fields: {
    ...CAPTION_FIELDS,
    options: field.list(field.record({ ...CAPTION_FIELDS }, { doc: 'One choice.' }), {
      doc: 'What can be chosen.',
      itemLabel: 'Option',
      newItem: { text: 'Option' },
    }),
    value: chosen('The option that it starts with, from 1.'),
    store,
    ...FOCUS_FIELDS,
  },
});

export const textFieldType = defineComponentType({
  name: 'guiTextField',
  label: 'Text field',
  doc: 'Makes a box a line that the player types in.',
  icon: 'text-cursor-input',
  ...ON_BOX,
  fields: {
    ...CAPTION_FIELDS,
    value: field.string('', { doc: 'What it holds at first.' }),
    content: field.choice('text', ['text', 'number', 'email', 'password'], {
      doc: "Chooses a phone's keyboard. A number takes only digits, a sign and a point, and a password is hidden.",
    }),
    maxLength: field.number(64, {
      doc: 'In characters, as a reader counts them.',
      integer: true,
      min: 1,
      max: MAX_TEXT_LENGTH,
    }),
    store,
    placeholder: field.record(captionFieldsCalled('Placeholder'), { doc: 'Shown faintly while it is empty.' }),
    ...FOCUS_FIELDS,
  },
});

export const tabsType = defineComponentType({
  name: 'guiTabs',
  label: 'Tabs',
  doc: 'Makes a box show one of its pages at a time, under a row of their titles.',
  icon: 'panel-top',
  ...ON_BOX,
  fields: {
    value: chosen('The page that it starts on, from 1.'),
    fitHeight: field.boolean(false, { doc: 'Makes its box as high as its highest page needs.' }),
    store,
    ...FOCUS_FIELDS,
  },
});

export const pageType = defineComponentType({
  name: 'guiPage',
  label: 'Page',
  doc: 'Makes a child of Tabs one of its pages, which fills it below the titles.',
  icon: 'file',
  ...ON_BOX,
  fields: { ...CAPTION_FIELDS, text: { ...CAPTION_FIELDS.text, doc: 'Its title.', label: 'Title' } },
});

export const scrollType = defineComponentType({
  name: 'guiScroll',
  label: 'Scroll view',
  doc: 'Makes a box a window onto children that are larger than it.',
  icon: 'scroll',
  ...ON_BOX,
  fields: {
    direction: field.choice('vertical', ['vertical', 'horizontal', 'both'], { doc: 'The ways that it scrolls.' }),
    theme,
  },
});

export const listType = defineComponentType({
  name: 'guiList',
  label: 'List',
  doc: 'Makes a box scroll through a copy of its first child for each item. Only the rows in view exist.',
  icon: 'list',
  ...ON_BOX,
  fields: {
    items: field.list(field.string('Item', { doc: 'What its row says.' }), {
      doc: 'What it holds until a script calls gui.set_items.',
      itemLabel: 'Item',
    }),
    columns: field.number(1, { doc: 'How many go side by side.', integer: true, min: 1, max: 100 }),
    gap: field.number(8, { doc: 'The space between rows, and around them.', min: 0, pixelStep: 1 }),
    theme,
  },
});

const isModal = ({ modal }: JsonObject): boolean => modal === true;

export const panelType = defineComponentType({
  name: 'guiPanel',
  label: 'Panel',
  doc: 'Makes a box a window that opens and closes. Clicks on it do not reach the game.',
  icon: 'app-window',
  ...ON_BOX,
  fields: {
    startsOpen: field.boolean(true, {
      doc: 'Whether it is open at the start. A closed panel shows in the viewport only while it, or a node in it, is selected.',
    }),
    modal: field.boolean(false, { doc: 'While it is open it holds the focus, and nothing behind it can be clicked.' }),
    backdrop: field.color([0, 0, 0, 0.55], { doc: 'The colour that covers the screen behind it.', shownWhen: isModal }),
    closesOnCancel: field.boolean(false, { doc: "Escape closes it, and so does a gamepad's right face button." }),
    isPauseMenu: field.boolean(false, { doc: "Escape and a gamepad's Start open and close it.", label: 'Pause menu' }),
    pausesGame: field.boolean(false, { doc: 'The time scale is 0 while it is open.' }),
    theme,
  },
});

const TOUCH_FIELDS = {
  onlyOnTouch: field.boolean(false, {
    doc: 'It shows while the player uses a touch screen, and hides when a key, a mouse or a gamepad is used.',
    section: 'Look',
  }),
  theme,
};

const stickAction = (way: string): FieldOf<string> => ({
  ...actionField(
    {
      doc: `The input action for pushing it ${way}. Left empty, it does what a gamepad's left stick does, and with "${NO_ACTION}" nothing.`,
    },
    'Left stick',
  ),
  widget: 'inputActionOrNone',
});

export const stickType = defineComponentType({
  name: 'guiStick',
  label: 'On-screen stick',
  doc: 'Makes a box a stick for a thumb, which gives input actions as a gamepad does.',
  icon: 'joystick',
  ...ON_BOX,
  fields: {
    ...{ left: stickAction('left'), right: stickAction('right'), up: stickAction('up'), down: stickAction('down') },
    deadZone: field.number(0.2, {
      doc: 'How far it can be pushed along each axis with no effect, as a share of its radius.',
      min: 0,
      max: 0.9,
      step: 0.05,
    }),
    radius: field.number(0, {
      doc: 'How large it is drawn. With 0 it fits its box, which is where it can be touched.',
      min: 0,
      pixelStep: 1,
    }),
    floats: field.boolean(false, { doc: 'Its middle goes to wherever the thumb lands.' }),
    ...TOUCH_FIELDS,
  },
});

export const touchButtonType = defineComponentType({
  name: 'guiTouchButton',
  label: 'On-screen button',
  doc: 'Makes a box a button that gives an input action while it is held, whatever other fingers do.',
  icon: 'circle-dot',
  ...ON_BOX,
  fields: {
    action: actionField(
      { doc: "The input action. With none, it does what a gamepad's bottom face button does." },
      'Bottom face button',
    ),
    ...CAPTION_FIELDS,
    ...TOUCH_FIELDS,
  },
});

export const WIDGET_TYPES = [
  ...[buttonType, toggleType, sliderType, progressType, dropDownType, textFieldType],
  ...[tabsType, scrollType, listType, panelType, captionType, stickType, touchButtonType],
];

export type DataOfType<Type extends { validate?(data: never): unknown }> = Parameters<NonNullable<Type['validate']>>[0];
