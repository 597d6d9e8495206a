// What Add Widget offers. Each is sized to the project's theme.

import type { JsonObject } from '@diorama/engine/base/json';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { ComponentType } from '@diorama/engine/document/schema/schema';
import { NODE_TYPES } from '@diorama/engine/features/gui/types';
import { itemType, layoutType, safeAreaType } from '@diorama/engine/features/gui-layout/schema';
import { type SettingName, settingType } from '@diorama/engine/features/player-settings/schema';
import type { Theme } from '@diorama/engine/features/widgets/theme';
import * as types from '@diorama/engine/features/widgets/types';

/** An object, with the objects under it. */
export interface NewNode {
  id: string;
  components: JsonObject[];
  children?: NewNode[];
}

export interface Preset extends Pick<ComponentType, 'label' | 'icon' | 'doc'> {
  group: string;
  isScreen?: boolean;
  /** Where it goes at the top of a GUI, given the design size. By default, the middle. */
  placeIn?(size: Vec2, theme: Theme): Vec2;
  create(theme: Theme): NewNode;
}

const even = (length: number): number => 2 * Math.round(length / 2);
const rowWidth = ({ fontSize }: Theme): number => even(20 * fontSize);
const gapOf = ({ padding }: Theme): number => Math.round(padding / 2);

const box = (size: Vec2): JsonObject => ({
  id: 'box',
  type: NODE_TYPES.box.name,
  size,
});
const layout = (theme: Theme, more: JsonObject = {}): JsonObject => ({
  id: 'layout',
  type: layoutType.name,
  gap: gapOf(theme),
  ...more,
});
const padding = (length: number): JsonObject => ({ padding: Array(4).fill(Math.round(length)) });

function widget(type: ComponentType, id: string, size: Vec2, values: JsonObject, ...more: JsonObject[]): NewNode {
  // The widget comes first, so that Properties shows its fields without scrolling.
  return {
    id,
    components: [
      { id: type.label.toLowerCase().split(/\W/).join('_'), type: type.name, ...values },
      ...more,
      box(size),
    ],
  };
}

const preset = ({ label, icon, doc }: ComponentType, group: string, create: Preset['create']): Preset => ({
  ...{ label, icon, group, create },
  doc: doc.replace(/^Makes a box an? (.)/, (_, first: string) => `A ${first}`),
});

const rowPreset = (type: ComponentType, id: string, values: JsonObject = {}): Preset =>
  preset(type, 'Controls', (theme) =>
    widget(type, id, [rowWidth(theme), theme.rowHeight], { text: type.label, ...values }),
  );

const tall = (theme: Theme, rows: number): Vec2 => [rowWidth(theme), even(rows * (theme.rowHeight + gapOf(theme)))];

const button = (theme: Theme, id: string, values: JsonObject): NewNode =>
  widget(types.buttonType, id, [even(8 * theme.fontSize), theme.rowHeight], values);

const page = (theme: Theme, text: string): NewNode =>
  widget(
    types.pageType,
    'page',
    tall(theme, 3),
    { text },
    layout(theme, { padding: [0, gapOf(theme), 0, 0], fitHeight: true }),
  );

const panel = (theme: Theme, id: string, values: JsonObject): NewNode =>
  widget(
    types.panelType,
    id,
    [even(rowWidth(theme) + 4 * theme.padding), tall(theme, 4)[1]],
    values,
    layout(theme, { ...padding(1.5 * theme.padding), fitHeight: true }),
  );

const caption = (theme: Theme, id: string, values: JsonObject, ...more: JsonObject[]): NewNode =>
  widget(types.captionType, id, [even(5 * theme.fontSize), theme.rowHeight], values, ...more);

const heading = (theme: Theme, text: string): NewNode =>
  caption(theme, 'heading', { text, align: 'center', isHeading: true });

const layoutPreset = (direction: string, label: string, icon: string, doc: string): Preset => ({
  ...{ label, icon, doc, group: 'Layout' },
  create: (theme) => ({ id: direction, components: [layout(theme, direction === 'column' ? {} : { direction })] }),
});

export const PAGE: Preset = {
  ...preset(types.pageType, 'Containers', (theme) => page(theme, 'Page')),
  doc: 'Another page for the selected Tabs.',
};

/** A row that a script or a setting fills: an action's name, and the icons of its inputs. */
function controlRow(theme: Theme): NewNode {
  const { padding: edge, rowHeight } = theme;
  const cell = (id: string, values: JsonObject): NewNode =>
    caption(theme, id, values, { id: 'item', type: itemType.name, grow: 1 });
  const sides = [Math.round(edge), 0, Math.round(edge), 0];
  return {
    ...widget(
      types.buttonType,
      'control',
      [rowWidth(theme), rowHeight],
      {},
      layout(theme, { direction: 'row', padding: sides }),
    ),
    children: [
      cell('action', { text: 'Action' }),
      cell('input', { text: '[input=Space]', markup: true, align: 'right' }),
    ],
  };
}

function settingsScreen(theme: Theme): NewNode {
  const setting = (type: ComponentType, id: string, values: JsonObject, name: SettingName, size?: Vec2): NewNode =>
    widget(type, id, size ?? [rowWidth(theme), theme.rowHeight], values, {
      id: 'setting',
      type: settingType.name,
      ...(name !== 'volume' && { setting: name }),
    });
  const general = [
    setting(types.sliderType, 'volume', { text: 'Volume', value: 1, step: 0.05, readout: 'percent' }, 'volume'),
    setting(types.dropDownType, 'language', { text: 'Language', options: [{ text: 'English' }] }, 'language'),
    setting(types.toggleType, 'full_screen', { text: 'Full screen' }, 'fullScreen'),
  ];
  const controls = [
    {
      ...setting(types.listType, 'bindings', { gap: Math.round(gapOf(theme) / 2) }, 'controls', tall(theme, 3.5)),
      children: [controlRow(theme)],
    },
    setting(types.buttonType, 'reset', { text: 'Reset controls' }, 'resetControls'),
  ];
  const pages = [
    { ...page(theme, 'General'), id: 'general', children: general },
    { ...page(theme, 'Controls'), id: 'controls', children: controls },
  ];
  return {
    ...panel(theme, 'settings', { startsOpen: false, modal: true, isPauseMenu: true, pausesGame: true }),
    children: [
      heading(theme, 'Settings'),
      { ...widget(types.tabsType, 'tabs', tall(theme, 5), { fitHeight: true }), children: pages },
      button(theme, 'back', { text: 'Back', closesPanel: true }),
    ],
  };
}

/** In a bottom corner, where a thumb rests. `rows` is its diameter, in rows of the theme. */
function onScreenPreset(
  type: ComponentType,
  id: string,
  side: 'left' | 'right',
  rows: number,
  values: JsonObject = {},
): Preset {
  const create = (theme: Theme): NewNode => {
    const diameter = even(rows * theme.rowHeight);
    const node = widget(type, id, [diameter, diameter], values, { id: 'safe_area', type: safeAreaType.name });
    Object.assign(node.components[0], { id: side === 'left' ? 'stick' : 'button' });
    Object.assign(node.components.at(-1) ?? {}, { xAnchor: side, yAnchor: 'bottom' });
    return node;
  };
  const placeIn = ([width]: Vec2, { rowHeight }: Theme): Vec2 => {
    const margin = even(2.75 * rowHeight);
    return [side === 'left' ? margin : width - margin, margin];
  };
  return { ...preset(type, 'Touch screens', create), isScreen: true, placeIn };
}

export const PRESETS: Preset[] = [
  preset(types.panelType, 'Containers', (theme) => ({
    ...panel(theme, 'panel', {}),
    children: [heading(theme, 'Panel')],
  })),
  {
    ...{ label: 'Pause menu', icon: 'pause', group: 'Containers', isScreen: true },
    doc: 'A panel that Escape opens, and that stops time until it is closed.',
    create: (theme) => ({
      ...panel(theme, 'pause', { startsOpen: false, modal: true, isPauseMenu: true, pausesGame: true }),
      children: [heading(theme, 'Paused'), button(theme, 'resume', { text: 'Resume', closesPanel: true })],
    }),
  },
  {
    ...preset(types.tabsType, 'Containers', (theme) => ({
      ...widget(types.tabsType, 'tabs', tall(theme, 4), { fitHeight: true }),
      children: [page(theme, 'First'), page(theme, 'Second')],
    })),
    doc: 'Pages, of which one shows at a time, under a row of their titles.',
  },
  PAGE,
  {
    ...{
      label: 'Settings screen',
      icon: settingType.icon,
      group: 'Containers',
      isScreen: true,
      create: settingsScreen,
    },
    doc: "Volume, language, full screen and controls, which work with no code and are kept for the player's next play.",
  },
  preset(types.scrollType, 'Containers', (theme) =>
    widget(
      types.scrollType,
      'scroll',
      tall(theme, 4),
      {},
      layout(theme, { padding: [0, 0, theme.snap(Math.round(theme.fontSize * 0.75)), 0] }),
    ),
  ),
  {
    ...preset(types.listType, 'Containers', (theme) => ({
      ...widget(types.listType, 'list', tall(theme, 4), { gap: gapOf(theme) }),
      children: [button(theme, 'row', { text: 'Item' })],
    })),
    doc: 'A row for each item that a script gives it, however many those are.',
  },
  preset(types.buttonType, 'Controls', (theme) => button(theme, 'button', { text: 'Button' })),
  rowPreset(types.toggleType, 'toggle'),
  rowPreset(types.sliderType, 'slider'),
  rowPreset(types.dropDownType, 'choice', { options: [{ text: 'First' }, { text: 'Second' }] }),
  rowPreset(types.textFieldType, 'field'),
  rowPreset(types.progressType, 'progress'),
  preset(types.captionType, 'Controls', (theme) => caption(theme, 'caption', { text: 'Caption' })),
  onScreenPreset(types.stickType, 'stick', 'left', 4),
  onScreenPreset(types.touchButtonType, 'action', 'right', 2.5, { text: 'A' }),
  layoutPreset('column', 'Column', 'rows-3', 'Puts its children one under another.'),
  layoutPreset('row', 'Row', 'columns-3', 'Puts its children side by side.'),
  layoutPreset('grid', 'Grid', 'grid-3x3', 'Puts its children in rows of so many columns.'),
];
