import { graphemesOf } from '../../assets/text/graphemes';
import type { Output } from '../../player/output';
import type { Game } from '../../world/game';
import { pixelBoxOf } from '../../world/pixel-art';
import { guisIn } from '../gui/api';
import { fieldBox } from './parts';
import { onScreen } from './scrolling';
import { interactionIn } from './state';
import { caretOf, selectionOf, type TextField } from './text-editing';
import { textFieldType } from './types';
import { asType, themeOf, widgetOf } from './widget';

/** The box always holds this, since a phone reports a press of Backspace only if there is something to delete. */
const FILLER = '\u200b';
/** The game moves its own caret. */
const EDITING_KEYS = /^(Arrow|Page|Home$|End$|Backspace$|Delete$|Enter$|NumpadEnter$)/;
const INPUT_MODES = { text: 'text', number: 'decimal', email: 'email', password: 'text' };

function focusedField(game: Game): TextField | undefined {
  const { focus = 0, caret } = interactionIn(game) ?? {};
  for (const world of caret ? game.worlds : []) {
    for (const { state } of guisIn(world)) {
      const field = asType(widgetOf({ world, state }, state.nodes.get(focus)), textFieldType);
      if (field) return field;
    }
  }
  return undefined;
}

/** Lays the box over the field, so that an input method's window opens beside it and a phone scrolls it into view. */
function cover(box: HTMLInputElement, field: TextField, canvas: HTMLCanvasElement): void {
  const { left, right, bottom, top } = onScreen(field, field.node, fieldBox(field, themeOf(field)));
  const { screen, window } = field.world.game.state.input;
  const { corner, scale } = window ? pixelBoxOf(screen, window) : { corner: [0, 0], scale: 1 };
  const page = canvas.getBoundingClientRect();
  const factor = page.width / (window ?? screen)[0];
  const pixels = (length: number): string => `${Math.round(length * factor)}px`;
  Object.assign(box.style, {
    left: pixels(page.left / factor + corner[0] + left * scale),
    top: pixels(page.top / factor + corner[1] + (screen[1] - top) * scale),
    width: pixels((right - left) * scale),
    height: pixels((top - bottom) * scale),
  });
}

/**
 * Only a real text box gets input methods, the clipboard and a phone's keyboard. So one that cannot be seen has the
 * page's focus while a text field has the game's, and all that reaches it is passed on as input.
 */
export const output: Output = ({ canvas, send, signal }) => {
  const box = document.createElement('input');
  // Below 16 pixels, an iPhone zooms in on it.
  box.style.cssText = 'position:fixed;opacity:0;pointer-events:none;border:0;padding:0;font-size:16px';
  Object.assign(box, { autocomplete: 'off', autocapitalize: 'off', spellcheck: false, tabIndex: -1 });
  let field: TextField | undefined;
  let hasFocus = false;
  let isComposing = false;

  const pressKey = (code: string): void => {
    send({ down: code });
    send({ up: code });
  };
  const flush = (): void => {
    const text = box.value.replace(FILLER, '');
    if (text !== '') send({ text });
    box.value = FILLER;
  };
  const listen = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    act: (event: HTMLElementEventMap[Type]) => void,
  ): void => box.addEventListener(type, act, { signal });

  listen('keydown', (event) => {
    // These belong to the input method: its Enter chooses a word, and must not submit the field.
    if (event.isComposing || event.key === 'Process' || event.keyCode === 229) event.stopPropagation();
    else if (event.code === '' && event.key === 'Enter') pressKey('Enter');
    else if (
      EDITING_KEYS.test(event.code) ||
      (event.code === 'KeyA' && (event.ctrlKey || event.metaKey) && !event.altKey)
    )
      event.preventDefault();
  });
  listen('compositionstart', () => {
    isComposing = true;
  });
  listen('compositionupdate', ({ data }) => send({ compose: data }));
  listen('compositionend', () => {
    isComposing = false;
    send({ compose: '' });
    flush();
  });
  listen('input', () => {
    if (isComposing) return;
    if (box.value === '') pressKey('Backspace');
    flush();
  });
  for (const type of ['copy', 'cut'] as const) {
    listen(type, (event) => {
      event.preventDefault();
      const caret = field && caretOf(field);
      const selected = field && caret ? graphemesOf(field.data.value).slice(...selectionOf(caret)) : [];
      if (selected.length > 0 && field?.data.content !== 'password')
        event.clipboardData?.setData('text/plain', selected.join(''));
    });
  }
  // Tab would take the keyboard out of the game.
  addEventListener('keydown', (event) => hasFocus && event.code === 'Tab' && event.preventDefault(), { signal });
  // An iPhone shows its keyboard only for a focus that is asked for during a tap.
  canvas.addEventListener('click', (event) => field && !isComposing && reopen(event), { signal });
  const reopen = ({ pointerType }: MouseEvent & { pointerType?: string }): void => {
    if (pointerType === 'touch') box.blur();
    box.focus({ preventScroll: true });
  };
  signal.addEventListener('abort', () => box.remove());
  if (matchMedia('(pointer: coarse)').matches) send({ touchScreen: true });

  return {
    follow(game, rate) {
      const before = field?.node.handle;
      field = rate > 0 ? focusedField(game) : undefined;
      hasFocus = rate > 0 && interactionIn(game)?.focus !== undefined;
      if (field?.node.handle !== before && document.activeElement === box) canvas.focus({ preventScroll: true });
      if (!field) {
        box.remove();
        return;
      }
      if (field.node.handle !== before) {
        const { content } = field.data;
        Object.assign(box, {
          type: content === 'password' ? content : 'text',
          inputMode: INPUT_MODES[content],
          value: FILLER,
        });
        box.ariaLabel = field.node.text || field.node.id;
        document.body.append(box);
      }
      cover(box, field, canvas);
      // A game in a frame must not take the keyboard from the page around it.
      if (document.hasFocus() && document.activeElement !== box) box.focus({ preventScroll: true });
    },
  };
};
