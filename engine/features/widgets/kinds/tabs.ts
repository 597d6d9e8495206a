import type { Bounds } from '../../../base/math/affine';
import { clamp } from '../../../base/math/scalar';
import { boxOf, extraOf, type GuiNode, nodeAt } from '../../gui/api';
import { background, inset, shape, widthOf, words } from '../parts';
import { isSelectedIn } from '../preview';
import type { Theme } from '../theme';
import { type DataOfType, pageType, type tabsType } from '../types';
import { changeValue } from '../values';
import { type Behaviour, boundsContain, interactionOf, themeOf, toLocal, type Widget } from '../widget';

export type Tabs = Widget<DataOfType<typeof tabsType>>;

const pagesOf = ({ state, node }: Tabs): GuiNode[] =>
  node.children.map((child) => nodeAt(state, child)).filter((child) => extraOf(child, pageType));

const fit = (widget: Tabs, value: number): number => clamp(Math.round(value), 1, Math.max(1, pagesOf(widget).length));

function header({ node }: Tabs, theme: Theme): Bounds {
  const box = boxOf(node);
  return { ...box, bottom: box.top - theme.rowHeight };
}

export const pageBox = (widget: Tabs, theme: Theme): Bounds => ({
  ...boxOf(widget.node),
  top: header(widget, theme).bottom,
});

function titleBoxes(widget: Tabs, theme: Theme): Bounds[] {
  const all = header(widget, theme);
  const gap = theme.snap(theme.padding / 3);
  const pages = pagesOf(widget);
  const edge = (i: number): number => all.left + theme.snap(((widthOf(all) + gap) * i) / pages.length);
  return pages.map((_, i) => ({ ...all, left: edge(i), right: edge(i + 1) - gap }));
}

/** Enables the chosen page and no other, and says whether that has changed anything. */
export function showPage(widget: Tabs): boolean {
  const pages = pagesOf(widget);
  const selected = pages.findIndex((page) => isSelectedIn(widget.state, page));
  if (selected >= 0) widget.data.value = selected + 1;
  const chosen = pages[fit(widget, widget.data.value) - 1];
  const wrong = pages.filter((page) => page.enabled !== (page === chosen));
  for (const page of wrong) page.enabled = !page.enabled;
  return wrong.length > 0;
}

function turnTo(widget: Tabs, value: number): void {
  changeValue(widget, fit(widget, value));
  showPage(widget);
}

export const turnBy = (widget: Tabs, pages: number): void => turnTo(widget, fit(widget, widget.data.value) + pages);

export const tabs: Behaviour<Tabs['data']> = {
  skin(widget, theme, state) {
    const pages = pagesOf(widget);
    const { pointer, hover } = interactionOf(widget) ?? {};
    const at = pointer && hover === widget.node.handle ? toLocal(widget, pointer) : undefined;
    const titles = titleBoxes(widget, theme).flatMap((box, i) => {
      const ofOther = state === 'disabled' ? state : at && boundsContain(box, at) ? 'hovered' : 'normal';
      const isChosen = i + 1 === fit(widget, widget.data.value);
      const style = isChosen
        ? theme.styleOf('selectedTab', state === 'hovered' ? ofOther : state)
        : theme.styleOf('tab', ofOther);
      return [
        ...shape(box, style),
        words(widget, theme, pages[i], inset(box, 2 * theme.line, 0), style.textColor, 'center'),
      ];
    });
    return { parts: [...background(widget, theme, 'row', 'normal').parts, ...titles] };
  },
  focusBox: header,
  fit,

  activate(widget, how) {
    const index =
      typeof how === 'string' ? -1 : titleBoxes(widget, themeOf(widget)).findIndex((box) => boundsContain(box, how));
    if (index >= 0) turnTo(widget, index + 1);
  },

  steer(widget, direction) {
    if (direction === 'up' || direction === 'down') return false;
    turnBy(widget, direction === 'left' ? -1 : 1);
    return true;
  },
};
