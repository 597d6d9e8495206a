/** Why a value cannot be an id or a key, or undefined when it can. `/` and `#` separate the parts of an address. */
export function idFault(id: unknown): string | undefined {
  if (typeof id !== 'string' || id.trim() === '') return 'An id must be text, and not empty.';
  if (/[/#]/.test(id)) return `The id "${id}" holds "/" or "#", which addresses use. Choose one without them.`;
  return undefined;
}

/** `wanted` if it is free, else the same with the next free number at its end. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  return freeNamer(isTaken)(wanted);
}

/** `freeName` for many names, while none is given up. It skips the numbers that it has already found taken. */
export function freeNamer(isTaken: (name: string) => boolean): (wanted: string) => string {
  /** By stem: from a number that is taken to a later one, with only taken numbers between them. */
  const skipsByStem = new Map<string, Map<number, number>>();
  return (wanted) => {
    if (!isTaken(wanted)) return wanted;
    const [, stem, digits] = /^(.*?)(\d{0,9})$/s.exec(wanted) as RegExpExecArray;
    let number = digits === '' ? 2 : Number(digits) + 1;
    const skips = skipsByStem.get(stem) ?? new Map<number, number>();
    skipsByStem.set(stem, skips);
    const passed: number[] = [];
    for (; skips.has(number) || isTaken(`${stem}${number}`); number = skips.get(number) ?? number + 1)
      passed.push(number);
    for (const each of passed) skips.set(each, number);
    return `${stem}${number}`;
  };
}

/** Lets a flat id, like `/enemy/arm`, be written without its leading slash. */
export const flatId = (id: string): string => (id === '' || id.startsWith('/') ? id : `/${id}`);

/** Splits `enemy/arm/hand` into `enemy` and `arm/hand`. A leading slash is dropped. */
export function splitFirst(path: string): [first: string, rest: string | undefined] {
  const start = path.startsWith('/') ? 1 : 0;
  const slash = path.indexOf('/', start);
  return slash < 0 ? [path.slice(start), undefined] : [path.slice(start, slash), path.slice(slash + 1)];
}

/** An object's address is its key; inside a prefab instance, the keys that lead to it, joined by `/`. */
export function componentAddress(objectAddress: string, componentKey: string): string {
  return `${objectAddress}#${componentKey}`;
}

export function splitAddress(address: string): [objectAddress: string, componentKey: string | undefined] {
  const hash = address.indexOf('#');
  return hash < 0 ? [address, undefined] : [address.slice(0, hash), address.slice(hash + 1)];
}

/** From an address within an instance's prefab. One that starts with `#` is of a component of the instance itself. */
export const joinAddress = (instance: string, inner: string): string =>
  inner.startsWith('#') ? instance + inner : `${instance}/${inner}`;

/** The reverse of `joinAddress`. It is empty for the instance itself. */
export const innerAddress = (instance: string, address: string): string =>
  address.slice(instance.length + Number(address[instance.length] === '/'));
