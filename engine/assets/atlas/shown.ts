import { type Clip, stepAt } from './clip';

/** What decides the picture of a sprite, or of anything that is drawn like one. */
export interface Shown {
  data: { image: string; atlas: string; animation: string; offset: number; flipX: boolean; flipY: boolean };
  state: { seconds: number } | undefined;
}

/** The index of the frame that it shows, in its atlas. */
export function frameOfSprite({ data, state }: Shown, clip: Clip): number {
  return stepAt(clip, state?.seconds ?? data.offset * clip.duration).frame;
}
