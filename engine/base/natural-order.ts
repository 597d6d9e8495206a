/** Orders names as people do, with `walk2` before `walk10`. */
export const naturalOrder: (a: string, b: string) => number = new Intl.Collator('en', { numeric: true }).compare;
