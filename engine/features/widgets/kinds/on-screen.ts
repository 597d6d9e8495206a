// The stick and the button that stand in for a gamepad on a touch screen.

import type { Bounds } from '../../../base/math/affine';
import type { Vec2 } from '../../../base/math/quaternion';
import { NO_ACTION } from '../../../scripting/stdlib/input/action-names';
import { boxOf, type Part, type Skin } from '../../gui/api';
import { hasOwnLook, heightOf, shape, widthOf, words } from '../parts';
import type { Hold } from '../state';
import { faded, SHADES, type Theme } from '../theme';
import { type DataOfType, stickType, touchButtonType } from '../types';
import { STAND_INS } from '../unheard';
import { type Behaviour, interactionOf, toLocal, type Widget } from '../widget';

type Stick = Widget<DataOfType<typeof stickType>>;

/** As shares of a stick's radius: its knob, and how far a thumb goes for a full push. */
const [KNOB, REACH] = [0.42, 0.62];

const holdOn = (widget: Widget): Hold | undefined =>
  interactionOf(widget)?.holds?.find(({ node }) => node === widget.node.handle);

/** The game shows through it. */
function pad(bounds: Bounds, theme: Theme, isHeld: boolean): Part[] {
  const { panelColor, accentColor, textColor, line } = theme;
  return shape(bounds, {
    ...theme.styleOf('button', 'normal'),
    ...{
      image: '',
      cornerRadius: Math.min(widthOf(bounds), heightOf(bounds)) / 2,
      borderWidth: theme.isPixel ? line : 2 * line,
    },
    color: faded(isHeld ? accentColor : panelColor, 0.5),
    borderColor: faded(textColor, 0.45),
  });
}

const around = ([x, y]: Vec2, radius: number, { snap }: Theme): Bounds => ({
  ...{ left: snap(x) - snap(radius), right: snap(x) + snap(radius) },
  ...{ bottom: snap(y) - snap(radius), top: snap(y) + snap(radius) },
});

/** In the node's own space. `push` is at most 1 long. */
function poseOf(widget: Stick, hold: Hold | undefined): { centre: Vec2; radius: number; push: Vec2 } {
  const box = boxOf(widget.node);
  const radius = widget.data.radius || Math.min(widthOf(box), heightOf(box)) / 2;
  const middle: Vec2 = [(box.left + box.right) / 2, (box.bottom + box.top) / 2];
  const centre = hold && widget.data.floats ? toLocal(widget, hold.from) : middle;
  const [x, y] = (hold ? toLocal(widget, hold.last) : centre).map((at, axis) => at - centre[axis]);
  const length = Math.max(REACH * radius, Math.sqrt(x * x + y * y));
  return { centre, radius, push: [x / length || 0, y / length || 0] };
}

export const stick: Behaviour<Stick['data']> = {
  isPassive: true,

  skin(widget, theme): Skin {
    const hold = holdOn(widget);
    const { centre, radius, push } = poseOf(widget, hold);
    const at = centre.map((part, axis) => part + push[axis] * (1 - KNOB) * radius) as Vec2;
    const style = theme.styleOf('knob', 'normal');
    const knob = shape(around(at, KNOB * radius, theme), {
      ...style,
      color: faded(style.color, hold ? 0.9 : 0.6),
      cornerRadius: radius,
    });
    return {
      parts: [
        ...(hasOwnLook(widget.node) ? (['self'] as const) : pad(around(centre, radius, theme), theme, false)),
        ...knob,
      ],
    };
  },

  signals(widget, hold) {
    const { left, right, up, down, deadZone } = widget.data;
    const [x, y] = poseOf(widget, hold).push;
    const ways = { left: [left, -x], right: [right, x], up: [up, y], down: [down, -y] } as const;
    return Object.entries(ways).flatMap(([way, [action, push]]) =>
      push > deadZone && action !== NO_ACTION
        ? {
            ...(action ? { action } : { trigger: STAND_INS[stickType.name][way] }),
            value: (push - deadZone) / (1 - deadZone),
          }
        : [],
    );
  },
};

export const touchButton: Behaviour<DataOfType<typeof touchButtonType>> = {
  isPassive: true,

  skin(widget, theme, state): Skin {
    const [box, isHeld] = [boxOf(widget.node), holdOn(widget) !== undefined || state === 'pressed'];
    const caption = words(widget, theme, widget.node, box, theme.textColor, 'center');
    if (hasOwnLook(widget.node)) return { tint: SHADES[isHeld ? 'pressed' : 'normal'], parts: ['self', caption] };
    return { parts: [...pad(box, theme, isHeld), caption] };
  },

  signals: ({ data: { action } }) => [
    { ...(action ? { action } : { trigger: STAND_INS[touchButtonType.name].action }), value: 1 },
  ],
};
