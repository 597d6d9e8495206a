import { defineComponent, defineSystem, Field, Input, Query, Res, Time, Transform } from 'diorama';
import { SPEED } from './speeds';

export const Walker = defineComponent('Walker', { factor: Field.number(1, { min: 0 }), home: Field.entity() });

export const walk = defineSystem([Query(Transform, Walker), Res(Input), Res(Time)], (walkers, input, time) => {
  for (const [, transform, walker] of walkers)
    if (input.isKeyDown('ArrowRight')) transform.position.x += SPEED * walker.factor * time.delta;
});
