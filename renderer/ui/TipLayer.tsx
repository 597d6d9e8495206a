import { Tooltip } from 'radix-ui';
import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { anchorOf } from './menu';

const DELAY_MILLISECONDS = 500;
/** For this long after one tooltip has gone, the next needs no delay. */
const WARM_MILLISECONDS = 300;

type Side = ComponentProps<typeof Tooltip.Content>['side'];

/** Tells `show` of the element with a tooltip that the pointer has rested on, and of none once it has left or acted. */
function followPointer(show: (element: HTMLElement | undefined) => void, signal: AbortSignal): void {
  let hovered: HTMLElement | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let [isShown, warmUntil] = [false, 0];
  const hide = (): void => {
    clearTimeout(timer);
    if (!isShown) return;
    [isShown, warmUntil] = [false, performance.now() + WARM_MILLISECONDS];
    show(undefined);
  };
  const rest = (): void => {
    isShown = hovered?.isConnected === true;
    if (isShown) show(hovered);
  };
  const move = ({ type, target, buttons, pointerType }: PointerEvent): void => {
    const isFree = type === 'pointermove' && buttons === 0 && pointerType !== 'touch' && target instanceof Element;
    const element = (isFree && target.closest<HTMLElement>('[data-tip]')) || undefined;
    if (element === hovered) return;
    hide();
    hovered = element;
    if (element) timer = setTimeout(rest, performance.now() < warmUntil ? 0 : DELAY_MILLISECONDS);
  };
  const options = { signal, capture: true, passive: true };
  window.addEventListener('pointermove', move, options);
  // The page hears of no move inside a frame, or outside the window.
  window.addEventListener(
    'pointerout',
    (event) => hovered?.contains(event.relatedTarget as Node) || move(event),
    options,
  );
  for (const type of ['pointerdown', 'keydown', 'wheel']) window.addEventListener(type, hide, options);
  signal.addEventListener('abort', hide);
}

/** Shows the tooltip of whichever element has `data-tip`. One for the whole page makes each control cheap to render. */
export function TipLayer(): ReactNode {
  const [element, setElement] = useState<HTMLElement>();
  useEffect(() => {
    const listening = new AbortController();
    followPointer(setElement, listening.signal);
    return () => listening.abort();
  }, []);
  if (!element) return null;
  const { tip, tipShortcut, tipSide = 'bottom' } = element.dataset;
  return (
    <Tooltip.Provider disableHoverableContent>
      <Tooltip.Root open>
        <Tooltip.Trigger asChild>
          <span className="anchor" style={anchorOf(element)} aria-hidden />
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content className="popup tip" side={tipSide as Side} sideOffset={6} collisionPadding={8}>
            {tip}
            {tipShortcut && <kbd>{tipShortcut}</kbd>}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}
