// What the mouse and fingers do to widgets. Points are on the screen, from its bottom left.

import type { Vec2 } from '../../base/math/quaternion';
import type { InputEvent } from '../../world/input';
import type { Holder } from '../../world/input-claims';
import { boxOf } from '../gui/api';
import { behaviourOf, popupOf } from './behaviours';
import { setFocus } from './focus';
import { canScroll, gutterOf, isScroller, scrollBy, scrollersAround, thumbOf } from './scrolling';
import type { Press } from './state';
import { covers, focusBoxOf, type Surface } from './surface';
import { textFieldType } from './types';
import { boundsContain, themeOf, toLocal, type Widget } from './widget';

/** In seconds: how long a flick takes to lose most of its speed. */
const GLIDE_TIME = 0.3;
/** In font sizes: how far a press moves before it scrolls, and the speed a second at which a glide ends. */
const [DRAG_REACH, LEAST_SPEED] = [0.45, 1];

/** From one point to another, in a widget's own space, to the right and down. */
function movement(widget: Widget, from: Vec2, to: Vec2): Vec2 {
  const [a, b] = [toLocal(widget, from), toLocal(widget, to)];
  return [b[0] - a[0] || 0, a[1] - b[1] || 0];
}

/** The axis of the scrollbar under a point, or -1. */
function barAt(scroller: Widget, point: Vec2): number {
  const [[x, y], { right, bottom }, reach] = [
    toLocal(scroller, point),
    boxOf(scroller.node),
    gutterOf(themeOf(scroller)),
  ];
  return [y < bottom + reach, x > right - reach].findLastIndex((isOn, axis) => isOn && canScroll(scroller, axis));
}

/** Moves a scrollbar's thumb so far. */
function dragBar(scroller: Widget, axis: number, moved: Vec2): void {
  const { gearing } = thumbOf(scroller, themeOf(scroller), axis);
  scrollBy(
    scroller,
    moved.map((length, each) => (each === axis ? length * gearing : 0)),
  );
}

/** A press beside the thumb brings it there. */
function grabBar(scroller: Widget, axis: number, point: Vec2): void {
  const { left, right, bottom, top } = thumbOf(scroller, themeOf(scroller), axis).box;
  const [x, y] = toLocal(scroller, point);
  const isOnThumb = axis === 0 ? x >= left && x <= right : y >= bottom && y <= top;
  if (!isOnThumb) dragBar(scroller, axis, [x - (left + right) / 2, (bottom + top) / 2 - y]);
}

function begin(surface: Surface, point: Vec2, finger: number | undefined): boolean {
  const { interaction, modal, focus } = surface;
  const start = ({ node }: Widget, drags: Press['drags']): true => {
    interaction.press = { finger, node: node.handle, from: point, last: point, drags };
    return true;
  };
  const owner = surface.find(interaction.popup?.node);
  const popup = popupOf(owner);
  if (owner && popup) {
    if (boundsContain(popup.box, toLocal(owner, point))) return start(owner, 'popup');
    interaction.popup = undefined;
    return true;
  }
  const widget = surface.at(point);
  if (interaction.isBorrowed && widget !== focus) setFocus(surface, undefined);
  if (!widget) return modal !== undefined;
  const scrollers = scrollersAround(widget);
  const withBar = scrollers.find((scroller) => barAt(scroller, point) >= 0);
  if (withBar) {
    interaction.gliding.delete(withBar.node.handle);
    grabBar(withBar, barAt(withBar, point), point);
    return start(withBar, 'bar');
  }
  // A touch stops a list that is gliding, and presses nothing in it.
  const gliding = scrollers.find(({ node }) => interaction.gliding.delete(node.handle));
  if (gliding) return start(gliding, 'content');
  const local = toLocal(widget, point);
  if (!surface.canFocus(widget) || isScroller(widget) || !boundsContain(focusBoxOf(widget), local))
    return start(scrollers[0] ?? widget, 'nothing');
  // A button of a HUD does not take the focus, or the arrow keys would be lost to the game.
  const borrows = interaction.focus === undefined && widget.type === textFieldType.name;
  if (interaction.focus !== undefined || borrows) setFocus(surface, widget, false);
  if (borrows) interaction.isBorrowed = true;
  // A finger on a slider may be meant to scroll, which is known only once it moves.
  const waits = finger !== undefined && scrollers.length > 0;
  return start(widget, !waits && behaviourOf(widget).drag?.(widget, local, true) ? 'widget' : 'nothing');
}

/** A press that has moved far enough becomes a drag of the scroll view that goes that way, or else of its widget. */
function becomeDrag(surface: Surface, press: Press, widget: Widget, point: Vec2): void {
  const moved = movement(widget, press.from, point).map(Math.abs);
  if (Math.max(...moved) < DRAG_REACH * themeOf(widget).fontSize) return;
  const axis = moved[0] > moved[1] ? 0 : 1;
  const scroller = scrollersAround(widget).find((each) => canScroll(each, axis));
  if (scroller) Object.assign(press, { node: scroller.node.handle, drags: 'content' });
  else if (surface.canFocus(widget) && behaviourOf(widget).drag?.(widget, toLocal(widget, press.from), true))
    press.drags = 'widget';
}

function drag(surface: Surface, press: Press, point: Vec2): void {
  const pressed = surface.find(press.node);
  if (pressed && press.drags === 'nothing') becomeDrag(surface, press, pressed, point);
  const widget = surface.find(press.node);
  if (!widget) return;
  const moved = movement(widget, press.last, point);
  const popup = popupOf(widget);
  if (popup && (press.drags === 'popup' || press.drags === 'popupRows')) {
    const rows = Math.trunc(moved[1] / popup.cellHeight);
    if (rows === 0) return;
    popup.scrollBy(-rows);
    press.drags = 'popupRows';
  } else if (press.drags === 'widget') behaviourOf(widget).drag?.(widget, toLocal(widget, point), false);
  else if (press.drags === 'bar') dragBar(widget, barAt(widget, press.from), moved);
  else if (press.drags === 'content') {
    scrollBy(widget, [-moved[0], -moved[1]]);
    press.travel = moved.map((length, axis) => (press.travel?.[axis] ?? 0) - length) as Vec2;
  }
  if (press.drags !== 'nothing') press.last = point;
}

function hover(surface: Surface, point: Vec2): void {
  const { interaction } = surface;
  const owner = surface.find(interaction.popup?.node);
  const popup = popupOf(owner);
  const cell = owner && popup?.cellAt(toLocal(owner, point));
  if (cell !== undefined) popup?.highlight(cell);
  const widget = popup || interaction.press?.drags === 'content' ? undefined : surface.at(point);
  interaction.pointer = point;
  interaction.hover =
    widget && boundsContain(focusBoxOf(widget), toLocal(widget, point)) ? widget.node.handle : undefined;
}

function end(surface: Surface, press: Press): void {
  const { interaction } = surface;
  const [widget, point] = [surface.find(press.node), interaction.pointer ?? press.last];
  interaction.press = undefined;
  if (press.finger !== undefined) interaction.hover = undefined;
  if (!widget) return;
  const local = toLocal(widget, point);
  if (press.drags === 'content' && press.speed) interaction.gliding.set(press.node, press.speed);
  const popup = popupOf(widget);
  const cell = press.drags === 'popup' ? popup?.cellAt(local) : undefined;
  if (cell !== undefined) popup?.pick(cell);
  if (press.drags !== 'nothing' || !surface.canFocus(widget) || !covers(widget, point)) return;
  if (press.finger !== undefined) behaviourOf(widget).drag?.(widget, local, true);
  behaviourOf(widget).activate?.(widget, local);
}

function turnWheel(surface: Surface, wheel: number): boolean {
  const { pointer, popup: open } = surface.interaction;
  const popup = popupOf(surface.find(open?.node));
  popup?.scrollBy(-wheel);
  const widget = popup || !pointer ? undefined : surface.at(pointer);
  for (const scroller of widget ? scrollersAround(widget) : []) {
    const length = -wheel * themeOf(scroller).rowHeight * 1.25;
    if (scrollBy(scroller, canScroll(scroller, 1) ? [0, length] : [length, 0])) return true;
  }
  return Boolean(popup ?? surface.modal ?? (widget && scrollersAround(widget)[0]));
}

/** Says whether widgets have used the event. The game always hears where the pointer is. */
export function takePointer(
  surface: Surface,
  { pointer, touch, down, up, wheel }: InputEvent,
  holder: Holder,
): boolean {
  const { interaction, game } = surface;
  const { press } = interaction;
  const flipped = ([x, y]: Vec2): Vec2 => [x, game.state.input.screen[1] - y];
  const isOver = (point: Vec2 | undefined): boolean => Boolean(surface.modal ?? (point && surface.at(point)));
  const moveTo = (point: Vec2): void => {
    if (press) drag(surface, press, point);
    hover(surface, point);
  };
  if (wheel !== undefined) return turnWheel(surface, wheel);
  // The first finger is the mouse as well, and is followed only as a finger.
  if (pointer && press?.finger === undefined) moveTo(flipped(pointer));
  if (touch?.at && holder === 'nobody') {
    if (press) return isOver(flipped(touch.at));
    hover(surface, flipped(touch.at));
    interaction.isTouchUsed = begin(surface, flipped(touch.at), touch.id);
    return interaction.isTouchUsed;
  }
  if (touch && press?.finger === touch.id) {
    if (touch.at) moveTo(flipped(touch.at));
    else end(surface, press);
  }
  if (up === 'MouseLeft' && press && press.finger === undefined) end(surface, press);
  if (down === undefined || holder !== 'nobody') return false;
  if (down !== 'MouseLeft') return isOver(interaction.pointer);
  return (
    interaction.isTouchUsed ??
    (!press && begin(surface, interaction.pointer ?? flipped(game.state.input.pointer), undefined))
  );
}

/** Ends a step's pointing: measures the speed of a drag, and moves what glides. It says whether anything has moved. */
export function glide(surface: Surface): boolean {
  const { interaction, game } = surface;
  const { press, gliding } = interaction;
  interaction.isTouchUsed = undefined;
  if (press?.drags === 'content') {
    // Half of each step's speed, so that one step without a move does not spoil a flick.
    press.speed = [0, 1].map(
      (axis) => ((press.speed?.[axis] ?? 0) + (press.travel?.[axis] ?? 0) / game.dt) / 2,
    ) as Vec2;
    press.travel = undefined;
  }
  const isAnyGliding = gliding.size > 0;
  for (const [handle, speed] of gliding) {
    const widget = surface.find(handle);
    const isFast = widget && Math.max(...speed.map(Math.abs)) > LEAST_SPEED * themeOf(widget).fontSize;
    if (
      isFast &&
      scrollBy(
        widget,
        speed.map((part) => part * game.dt),
      )
    )
      gliding.set(handle, speed.map((part) => part * Math.max(0, 1 - game.dt / GLIDE_TIME)) as Vec2);
    else gliding.delete(handle);
  }
  return isAnyGliding;
}
