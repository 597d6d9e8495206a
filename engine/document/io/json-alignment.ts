import { getNodeValue, type Node } from 'jsonc-parser';

/**
 * New keys by old, for objects and components whose key the later version has changed. A component's old key is written
 * `object#component`, with its object's old key.
 */
export type Rekeyed = ReadonlyMap<string, string>;

/** The first of these that a list's item has is its name. */
const NAMING_FIELDS = ['key', 'id', 'name', 'tile', 'tileSet'];
/** Items that have lost their name are compared in pairs, so with more pairs than this they are not compared. */
const MAX_COMPARED_PAIRS = 10_000;

/** The values of an object's properties, or a list's items. */
export const membersOf = (node: Node): Node[] =>
  node.type === 'object'
    ? (node.children ?? []).map((property) => property.children?.[1] as Node)
    : (node.children ?? []);

/** The name of the property that a value belongs to. */
export const propertyNameOf = (value: Node): string | undefined =>
  value.parent?.type === 'property' ? value.parent.children?.[0].value : undefined;

const memberOf = (node: Node, name: string): Node | undefined =>
  membersOf(node).find((member) => propertyNameOf(member) === name);

const textOf = (node: Node): string => JSON.stringify(getNodeValue(node));

function nameOf(item: Node): string | undefined {
  const member = NAMING_FIELDS.reduce<Node | undefined>((found, name) => found ?? memberOf(item, name), undefined);
  return member && String(member.value);
}

/** All that an item holds but its id, or undefined when that is nothing. The order of properties does not count. */
function contentOf(item: Node): string | undefined {
  if (item.type !== 'object') return textOf(item);
  const rest = membersOf(item).filter((member) => !['id', 'key'].includes(propertyNameOf(member) ?? ''));
  const properties = rest.map((member) => `${propertyNameOf(member)}:${textOf(member)}`);
  return properties.sort().join() || undefined;
}

/** Finds, for each value of one version of a JSON file, the value that it has become in another. */
class Alignment {
  readonly counterparts = new Map<Node, Node>();
  private readonly taken = new Set<Node>();
  private readonly rekeyed: Rekeyed;

  constructor(rekeyed: Rekeyed) {
    this.rekeyed = rekeyed;
  }

  alignFiles(old: Node, next: Node): void {
    this.pair(old, next);
    const [olds, nexts] = [old, next].map((root) => {
      const objects = memberOf(root, 'objects');
      const lists = (objects ? membersOf(objects) : []).flatMap((object) => memberOf(object, 'components') ?? []);
      return lists.flatMap(membersOf);
    });
    // A component that has left one object and turned up in another has been moved.
    this.pairBy(olds, nexts, (component) => `${nameOf(component)} ${contentOf(component)}`);
    const kindOf = (component: Node): unknown => (memberOf(component, 'type') ?? memberOf(component, 'file'))?.value;
    const ofKeptObjects = olds.filter((component) => this.counterparts.has(component.parent?.parent?.parent as Node));
    this.pairBy(ofKeptObjects, nexts, (component) => `${nameOf(component)} ${kindOf(component)}`);
  }

  private pair(old: Node, next: Node): void {
    this.counterparts.set(old, next);
    this.taken.add(next);
    if (old.type !== next.type || !old.children) return;
    const [olds, nexts] = [membersOf(old), membersOf(next)];
    if (old.type === 'array') this.pairItems(old, olds, nexts);
    else {
      this.pairBy(olds, nexts, propertyNameOf);
      // An entry of a map, such as an override, may have been renamed.
      this.pairBy(olds, nexts, (member) => (member.type === 'object' ? contentOf(member) : undefined));
    }
  }

  private pairItems(list: Node, olds: Node[], nexts: Node[]): void {
    // A vector's numbers are known by their place.
    if (olds.length !== nexts.length || olds.some(({ type }) => type !== 'number')) {
      this.pairBy(olds, nexts, nameOf, (item) => this.newKeyOf(item) ?? nameOf(item));
      this.pairBy(olds, nexts, contentOf);
      // Objects and components keep their key through a rename, so one that is left over has been deleted.
      if (['objects', 'components'].includes(propertyNameOf(list) ?? '')) return;
      this.pairAlike(...this.leftovers(olds, nexts));
    }
    const [lost, found] = this.leftovers(olds, nexts);
    if (lost.length === found.length) for (const [i, old] of lost.entries()) this.pair(old, found[i]);
  }

  private newKeyOf(item: Node): string | undefined {
    const list = item.parent as Node;
    if (propertyNameOf(list) === 'objects') return this.rekeyed.get(nameOf(item) ?? '');
    if (propertyNameOf(list) !== 'components') return undefined;
    return this.rekeyed.get(`${nameOf(list.parent?.parent as Node)}#${nameOf(item)}`);
  }

  private leftovers(olds: Node[], nexts: Node[]): [Node[], Node[]] {
    return [olds.filter((node) => !this.counterparts.has(node)), nexts.filter((node) => !this.taken.has(node))];
  }

  /** Pairs the values that are still free and have the same label, in order where several do. */
  private pairBy(olds: Node[], nexts: Node[], label: (node: Node) => string | undefined, oldLabel = label): void {
    const [lost, found] = this.leftovers(olds, nexts);
    if (lost.length === 0 || found.length === 0) return;
    const waiting = new Map<string | undefined, Node[]>();
    for (const next of found.toReversed()) {
      const name = label(next);
      if (name !== undefined && !waiting.get(name)?.push(next)) waiting.set(name, [next]);
    }
    for (const old of lost) {
      const next = waiting.get(oldLabel(old))?.pop();
      if (next) this.pair(old, next);
    }
  }

  /** Pairs first the items that have the most properties in common. */
  private pairAlike(olds: Node[], nexts: Node[]): void {
    if (olds.length * nexts.length > MAX_COMPARED_PAIRS) return;
    const propertiesOf = (item: Node): string[] =>
      item.type === 'object' ? membersOf(item).map((member) => `${propertyNameOf(member)}:${textOf(member)}`) : [];
    const ofNexts = nexts.map((next) => new Set(propertiesOf(next)));
    const pairs = olds.flatMap((old) => {
      const properties = propertiesOf(old);
      return nexts.map((next, i) => ({ old, next, shared: properties.filter((each) => ofNexts[i].has(each)).length }));
    });
    for (const { old, next, shared } of pairs.sort((a, b) => b.shared - a.shared))
      if (shared > 0 && !this.counterparts.has(old) && !this.taken.has(next)) this.pair(old, next);
  }
}

/** By value of `old`, what it has become in `next`. A value that is gone has no entry. */
export function alignJson(old: Node, next: Node, rekeyed: Rekeyed = new Map()): ReadonlyMap<Node, Node> {
  const alignment = new Alignment(rekeyed);
  alignment.alignFiles(old, next);
  return alignment.counterparts;
}
