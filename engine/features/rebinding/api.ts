// What other features may import from this one.
export { REBINDING } from './service';
