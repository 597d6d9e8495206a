// What other features may import from this one.
export { LOCALE } from './service';
export { stringsIn } from './strings';
