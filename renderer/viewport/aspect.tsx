import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { ReactNode } from 'react';
import type { Editor } from '../core/editor';
import { ASPECTS, setPreferences, usePreferences } from '../host/preferences';
import { Button, Tip } from '../ui/controls';
import { anchorOf, openMenu } from '../ui/menu';

type Aspect = (typeof ASPECTS)[number];

const PRESETS: Record<Aspect, { label: string; screen?: Vec2 }> = {
  fill: { label: 'Fill' },
  design: { label: 'Design size' },
  '16:9': { label: '16:9', screen: [1920, 1080] },
  '4:3': { label: '4:3', screen: [1440, 1080] },
  phone: { label: 'Phone portrait', screen: [1080, 2340] },
  ultrawide: { label: 'Ultrawide', screen: [2520, 1080] },
};

/** The size in pixels of a typical screen of that shape. */
export const screenOf = (aspect: Aspect, designSize: Vec2): Vec2 => PRESETS[aspect].screen ?? designSize;

export function AspectButton({ preference }: { preference: 'previewAspect' | 'playAspect' }): ReactNode {
  const chosen = usePreferences((preferences) => preferences[preference]);
  const isForPlay = preference === 'playAspect';
  const entries = ASPECTS.filter((aspect) => isForPlay || aspect !== 'fill').map((aspect) => ({
    label: PRESETS[aspect].label,
    checked: aspect === chosen,
    run: () => setPreferences({ [preference]: aspect }),
  }));
  return (
    <Tip text={isForPlay ? "The shape of the game's screen" : 'The shape of the screen that cameras are previewed on'}>
      <Button
        look="quiet"
        icon="proportions"
        aria-label={isForPlay ? 'Game aspect' : 'Preview aspect'}
        aria-haspopup="menu"
        onClick={(event) => openMenu(anchorOf(event.currentTarget), entries)}
      >
        <span className="optional-label">{PRESETS[chosen].label}</span>
      </Button>
    </Tip>
  );
}

/** The screen that cameras are previewed on, in pixels. Pixel art has bars on any other shape than its own. */
export const previewScreen = ({ index: { settings } }: Editor): Vec2 =>
  screenOf(settings.pixelArt ? 'design' : usePreferences.getState().previewAspect, settings.designSize);
