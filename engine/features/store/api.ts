// What other features may import from this one.
export { STORE } from './service';
