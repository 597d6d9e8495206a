import { didYouMean } from '../../base/suggest';
import { followsDefold } from '../../compat/defold/rules';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { Game } from '../../world/game';
import type { Address } from '../../world/messages';
import type { World } from '../../world/world';
import type { CallContext, ComponentTarget, ObjectTarget } from './api';
import { hasTag, kindOf, textOf, type Url } from './values';

/** The name before the colon in a URL: by default that of the scene's file. */
export const socketOf = ({ name }: World): string => name;

export function worldOfSocket(game: Game, socket: string): World | undefined {
  for (const world of game.worlds) if (socketOf(world) === socket) return world;
  return socket === 'main' ? game.mainWorld : undefined;
}

export function urlOf(world: World, entity: Entity = NO_ENTITY, fragment = ''): Url {
  return { $: 'url', socket: socketOf(world), path: world.isAlive(entity) ? world.idOf(entity) : '', fragment };
}

export function urlOfAddress(game: Game, address: Address | undefined): Url {
  const world = address && game.world(address.world);
  return world ? urlOf(world, address.entity, address.component) : { $: 'url', socket: '', path: '', fragment: '' };
}

export function callerOf({ world, entity, component }: CallContext): Address | undefined {
  return entity === undefined ? undefined : { world: world.id, entity, component };
}

export function formatUrl({ socket, path, fragment }: Url): string {
  return `${socket && `${socket}:`}${path}${fragment && `#${fragment}`}`;
}

/** A relative id means the nearest such object: inside the caller's own prefab, then beside it, then further out. */
export function resolvePath({ world, entity = NO_ENTITY }: CallContext, path: string): string {
  if (path.startsWith('/')) return path;
  const own = world.isAlive(entity) ? world.idOf(entity) : '';
  if (path === '.') return own;
  if (followsDefold(world.game, 'idsStayInTheirCollection')) {
    const [beside, inside] = [`${own.slice(0, own.lastIndexOf('/'))}/${path}`, `${own}/${path}`];
    // Defold has no objects inside others, but a prefab that was made here has.
    return world.find(beside) === NO_ENTITY && world.find(inside) !== NO_ENTITY ? inside : beside;
  }
  for (let scope = own; scope !== ''; scope = scope.slice(0, scope.lastIndexOf('/'))) {
    if (world.find(`${scope}/${path}`) !== NO_ENTITY) return `${scope}/${path}`;
  }
  return `/${path}`;
}

/** From text like `level:/ship#gun`, `#gun` or `.`, an id's hash, an entity, a URL, or nothing for the caller itself. */
export function toUrl(context: CallContext, value: unknown): Url {
  const { world, entity, component } = context;
  if (hasTag(value, 'url')) return value.socket === '' ? { ...value, socket: socketOf(world) } : value;
  if (typeof value === 'number') {
    world.requireAlive(value);
    return urlOf(world, value);
  }
  const text = value === undefined || value === null ? '' : textOf(value);
  if (text === undefined) throw new Error(`An address is a string, a hash or a URL, not ${kindOf(value)}.`);
  if (text === '' || text === '#') return urlOf(world, entity, component);
  if (text[0] === '/' && !text.includes('#') && !text.includes(':'))
    return { $: 'url', socket: socketOf(world), path: text, fragment: '' };
  const parts = /^(?:([^:#]+):)?([^:#]*)(?:#([^:#]*))?$/.exec(text);
  if (!parts) throw new Error(`"${text}" is not an address. Write it like "level:/object#component".`);
  const [, socket, path, fragment = ''] = parts;
  if (socket === undefined)
    return { $: 'url', socket: socketOf(world), path: resolvePath(context, path || '.'), fragment };
  return { $: 'url', socket, path: path === '' || path.startsWith('/') ? path : `/${path}`, fragment };
}

export function findObject({ game }: CallContext, url: Url): ObjectTarget | undefined {
  const world = worldOfSocket(game, url.socket);
  const entity = world?.find(url.path) ?? NO_ENTITY;
  return world && entity !== NO_ENTITY ? { world, entity } : undefined;
}

export function requireObject(context: CallContext, url: Url): ObjectTarget {
  const target = findObject(context, url);
  if (target) return target;
  const world = worldOfSocket(context.game, url.socket);
  if (!world) throw new Error(`No scene "${url.socket}" is loaded, so ${formatUrl(url)} does not exist.`);
  if (url.path === '') throw new Error('This code belongs to no object, so it must name one, like "/ship".');
  throw new Error(`There is no object ${url.path}.${didYouMean(url.path, world.state.objects.ids)}`);
}

/** With `type`, a URL of a whole object means its first component of that type. */
export function requireComponent(context: CallContext, url: Url, type?: string): ComponentTarget {
  const { world, entity } = requireObject(context, url);
  const all = world.components.of(entity);
  const component = all.find((each) => (url.fragment === '' ? each.type === type : each.id === url.fragment));
  if (!component && url.fragment === '') throw new Error(`${url.path} has no ${type} component.`);
  if (!component) {
    const ids = all.map(({ id }) => id);
    throw new Error(`${url.path} has no component "${url.fragment}".${didYouMean(url.fragment, ids)}`);
  }
  if (type !== undefined && component.type !== type)
    throw new Error(`${url.path}#${url.fragment} is a ${component.type} component, not a ${type}.`);
  return { world, entity, component };
}
