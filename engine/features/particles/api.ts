// What other features may import from this one.
export { EMITTER_FIELDS, type ParticleDesc } from './descriptor';
export { quadsOf } from './drawing/geometry';
export { LOCAL_MATERIAL, uniformsOf } from './drawing/material';
export { textureOf } from './drawing/shapes';
export { emitterId, STATE_ORDER, statesReached } from './listener';
export { emitterSeed } from './sampler';
export { scheduleAt } from './schedule';
