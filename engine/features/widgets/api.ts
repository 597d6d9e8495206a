// What other features may import from this one.
export { WIDGETS } from './service';
