// What other features may import from this one.

export { STRING_TABLE_SUFFIX } from './schema';
export { LOCALE } from './service';
export { stringsIn } from './strings';
