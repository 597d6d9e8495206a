// What other features may import from this one.
export { clipOfSprite, type Sprite, startFlipbook } from './flipbook';
