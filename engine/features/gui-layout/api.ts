// What other features may import from this one.
export { type Containers, LAYOUT } from './service';
