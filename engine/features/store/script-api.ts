import { keepingIntegers, type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { kindOf, rounded } from '../../scripting/api/values';
import { STORE } from './service';

export const scriptApi: ScriptApi = {
  feature: 'store',
  modules: [
    {
      name: 'store',
      doc: 'Values of the whole game, which outlast scenes. They go in and out as copies.',
      functions: {
        get: keepingIntegers(
          scriptFunction(
            'A value, or else the default.',
            { name: 'hash', default_value: 'any?' },
            'any',
            ({ game }, { name, default_value }) => game.services.get(STORE).get(name) ?? default_value,
          ),
        ),
        set: keepingIntegers(
          scriptFunction(
            'Keeps a value. nil removes it.',
            { name: 'hash', value: 'any' },
            [],
            ({ game }, { name, value }) => game.services.get(STORE).set(name, value),
          ),
        ),
        add: scriptFunction(
          'Adds to a number, which starts at 0, and returns the sum.',
          { name: 'hash', amount: 'number' },
          'number',
          ({ game }, { name, amount }) => {
            const store = game.services.get(STORE);
            const value = rounded(store.get(name)) ?? 0;
            if (typeof value !== 'number') throw new Error(`"${name}" is ${kindOf(value)}, not a number.`);
            store.set(name, value + amount);
            return value + amount;
          },
        ),
        get_all: scriptFunction('Every value by its name.', {}, 'table', ({ game }) => game.services.get(STORE).all()),
        reset: keepingIntegers(
          scriptFunction(
            'Goes back to the starting values, and then sets any values that are given.',
            { values: 'table?' },
            [],
            ({ game }, { values = {} }) => game.services.get(STORE).reset(values),
          ),
        ),
      },
    },
  ],
};
