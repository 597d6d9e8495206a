// What other features may import from this one.
export { type Animator, clipOf, hasEnded, startClip, timeIn } from './playback';
export { applyClip } from './tracks';
