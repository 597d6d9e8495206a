import { isJsonObject, type Json } from '@diorama/engine/base/json';
import type { NumberRules } from '@diorama/engine/document/schema/fields';
import type { ReactNode } from 'react';
import { type Binding, partOf } from '../../fields/binding';
import { NumberInput } from '../../fields/NumberInput';
import { Select } from '../../fields/simple-widgets';

const KINDS = ['rate', 'burst'] as const;
type Kind = (typeof KINDS)[number];

const RULES: Record<Kind, NumberRules> = { rate: { above: 0, unit: '/s' }, burst: { min: 1, integer: true } };
const USUAL_AMOUNT = 20;

const kindOf = (emission: Json): Kind => (isJsonObject(emission) && 'burst' in emission ? 'burst' : 'rate');

function amountOf(emission: Json): number {
  const amount = isJsonObject(emission) ? emission[kindOf(emission)] : undefined;
  return typeof amount === 'number' ? amount : 0;
}

function asKind(emission: Json, kind: Kind): Json {
  const amount = amountOf(emission) > 0 ? amountOf(emission) : USUAL_AMOUNT;
  return { [kind]: kind === 'burst' ? Math.ceil(amount) : amount };
}

export function EmissionWidget({ binding }: { binding: Binding }): ReactNode {
  const [first, ...others] = binding.values.map(kindOf);
  const kind = others.every((other) => other === first) ? first : undefined;
  return (
    <>
      <Select
        label={binding.label}
        value={kind}
        options={KINDS}
        onChange={(next) => binding.set((emission) => asKind(emission, next))}
      />
      <NumberInput
        editable={partOf(binding, amountOf, (emission, amount) => ({ [kindOf(emission)]: amount }))}
        label={kind === 'burst' ? 'Burst count' : 'Rate'}
        rules={kind && RULES[kind]}
      />
    </>
  );
}
