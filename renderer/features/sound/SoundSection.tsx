import { rooted } from '@diorama/engine/base/paths';
import type { ReactNode } from 'react';
import type { Item } from '../../core/selection';
import { Waveform } from './Waveform';

export function SoundSection({ item }: { item: Item }): ReactNode {
  const { sound, gain, pan, speed, looping, loopStart, loopEnd } = item.component?.values ?? {};
  const numberOr = (value: unknown, fallback: number): number => (Number.isFinite(value) ? Number(value) : fallback);
  const levels = {
    gain: numberOr(gain, 1),
    pan: numberOr(pan, 0),
    speed: numberOr(speed, 1),
    looping: looping === true,
    loopStart: numberOr(loopStart, 0),
    loopEnd: numberOr(loopEnd, 0),
  };
  return typeof sound === 'string' && <Waveform path={rooted(sound)} levels={levels} />;
}
