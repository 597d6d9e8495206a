// What other features may import from this one.
export {
  defineExtension,
  Field,
  type Files,
  hash,
  type Listener,
  type Pen,
  Playback,
  type Playhead,
  type Point,
  type Self,
} from './interface';
export { extensionApi, extensionsOf } from './script-module';
export { bundledSchema } from './types';
