import { boxOf } from '../../gui/api';
import { sizeOfWords, words } from '../parts';
import type { Theme } from '../theme';
import type { captionType, DataOfType } from '../types';
import type { Behaviour, Widget } from '../widget';

type Data = DataOfType<typeof captionType>;

const HEADING_SCALE = 1.35;

const letteringOf = ({ data }: Widget<Data>, theme: Theme): Theme =>
  data.isHeading && !theme.isPixel
    ? { ...theme, fontSize: Math.round(theme.fontSize * HEADING_SCALE), isBold: true }
    : theme;

export const caption: Behaviour<Data> = {
  isPassive: true,
  isInert: true,
  skin(widget, theme) {
    const { node, data } = widget;
    const { textColor } = theme.styleOf('row', 'normal');
    return { parts: [words(widget, letteringOf(widget, theme), node, boxOf(node), textColor, data.align)] };
  },
  measure: (widget, theme) => sizeOfWords(widget, letteringOf(widget, theme), widget.node),
};
