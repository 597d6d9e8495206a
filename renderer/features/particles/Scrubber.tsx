import './particles.css';
import { type Effect, effectTime, liveCount } from '@diorama/engine/features/particles/effect';
import { seekEffect } from '@diorama/engine/features/particles/preview';
import { effectLength } from '@diorama/engine/features/particles/schedule';
import { particleFxType } from '@diorama/engine/features/particles/schema';
import { Slider } from 'radix-ui';
import { type ReactNode, useEffect } from 'react';
import { type Item, targetOf } from '../../core/selection';
import { looseNumber } from '../../fields/loose-number';
import { NumberInput } from '../../fields/NumberInput';
import { setPreferences, usePreferences } from '../../host/preferences';
import { IconButton } from '../../ui/controls';
import { counted } from '../../ui/format';
import { useEvents } from '../../ui/hooks';
import { roundTo } from '../../viewport/geometry';
import type { Viewport } from '../../viewport/viewport';
import { heldEffects } from './held-effects';

const MAX_SEED = 999_999;
const STEP_SECONDS = 0.01;

/** Seconds that the track covers: the whole effect, or enough of an endless one to see it settle. */
function spanOf({ data: { emitters } }: Effect): number {
  const length = effectLength(emitters);
  if (Number.isFinite(length)) return Math.max(length, STEP_SECONDS);
  return Math.ceil(
    Math.max(...emitters.map((desc) => desc.startDelay + 2 * Math.max(desc.lifetime[1], desc.repeatSeconds))),
  );
}

function Transport({ viewport, item, effect }: { viewport: Viewport; item: Item; effect: Effect }): ReactNode {
  const { preview } = viewport.stage;
  const { address } = item;
  const held = heldEffects(preview);
  const isAnimated = usePreferences((preferences) => preferences.animatePreview);
  useEffect(
    () => () => {
      if (held.delete(address)) viewport.invalidate();
    },
    [held, address, viewport],
  );

  const isPlaying = isAnimated && !held.has(address);
  const time = held.get(address) ?? effectTime(preview.world, effect);
  const span = spanOf(effect);
  const hold = (seconds: number): void => {
    held.set(address, Math.max(0, seconds));
    viewport.invalidate();
  };
  const play = (): void => {
    held.delete(address);
    if (!isAnimated) setPreferences({ animatePreview: true });
    viewport.invalidate();
  };
  const restart = (): void => {
    seekEffect(preview.world, effect, 0);
    play();
  };
  const reroll = (): void => {
    const value = 1 + Math.floor(Math.random() * MAX_SEED);
    viewport.editor.edit('Reroll seed', [{ op: 'set', ...targetOf(item), field: 'seed', value }], preview.scene.path);
  };
  return (
    <fieldset className="popup scrubber" aria-label="Effect preview">
      <IconButton
        icon={isPlaying ? 'pause' : 'play'}
        label={isPlaying ? 'Pause the effect' : 'Resume the effect'}
        onClick={isPlaying ? () => hold(time) : play}
      />
      <IconButton icon="skip-back" label="Restart the effect" onClick={restart} />
      <Slider.Root
        className="scrubber-slider"
        max={span}
        step={STEP_SECONDS}
        value={[roundTo(time > span ? time % span : time, STEP_SECONDS)]}
        onValueChange={([seconds]) => hold(seconds)}
      >
        <Slider.Track className="scrubber-track">
          <Slider.Range className="scrubber-range" />
        </Slider.Track>
        <Slider.Thumb className="scrubber-thumb" aria-label="Scrub the effect" />
      </Slider.Root>
      {/* The number cannot be typed over while it runs. */}
      <div onFocus={() => hold(time)} role="none">
        <NumberInput
          editable={looseNumber(roundTo(time, STEP_SECONDS), hold)}
          label="Effect time"
          rules={{ min: 0, step: STEP_SECONDS, unit: 's' }}
        />
      </div>
      <span className="faint scrubber-count" data-testid="particle-count">
        {counted(liveCount(preview.world, effect), 'particle')}
      </span>
      <IconButton icon="dices" label="Reroll the seed" onClick={reroll} />
    </fieldset>
  );
}

/** Playback controls for the selected effect. */
export function Scrubber({ viewport }: { viewport: Viewport }): ReactNode {
  useEvents(viewport.frames);
  const subject = viewport.soleSelected(particleFxType.name);
  const effect = subject?.component as Effect | undefined;
  if (!subject || !effect?.enabled || effect.data.emitters.length === 0) return null;
  return <Transport viewport={viewport} item={subject.item} effect={effect} />;
}
