import { type Json, jsonEqual, own } from '../base/json';
import { completeValue } from '../document/schema/field-values';
import type { Fields } from '../document/schema/fields';
import type { Bundle } from '../world/bundle';
import type { Component } from '../world/component';
import type { Game } from '../world/game';
import { isClose } from './expectations';
import { readField, writeField } from './live-values';

const declaredFor = ({ declaredFields, declaredTypes }: Bundle, { type, data }: Component): Fields =>
  own(declaredTypes, type)?.fields ?? own(declaredFields, String(Reflect.get(data, 'file'))) ?? {};

/** After a reload, a script's property that still has its old default takes the new one. One that was set or changed stays. */
export function takeNewDefaults(game: Game, previous: Bundle): void {
  for (const world of game.worlds) {
    for (const component of world.descendantsOf().flatMap((entity) => world.components.of(entity))) {
      const before = declaredFor(previous, component);
      for (const [name, field] of Object.entries(declaredFor(game.bundle, component))) {
        const old = own(before, name);
        if (old?.kind !== field.kind || jsonEqual(old.default, field.default)) continue;
        const value: Json = readField(world, component, name, field);
        if (isClose(value, completeValue(old, undefined), 1e-9))
          writeField(world, component.entity, component, name, field.default);
      }
    }
  }
}
