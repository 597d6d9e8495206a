import { type Case, ratio, times } from '../report';
import { inPage } from '../workplace';

export const entities: Case = {
  name: 'entities',
  about: '100,000 entities, position += velocity',
  async run() {
    const ms = await inPage<Record<string, number>>('entities()');
    return [
      ...times(ms),
      ratio('columns / raw loop', ms['Diorama columns'] / ms['raw loop'], { atMost: 2 }),
      ratio('own loop / raw loop', ms['Diorama columns, by a loop of its own'] / ms['raw loop'], {}),
      ratio('bitecs / columns', ms.bitecs / ms['Diorama columns'], { atLeast: 1 }),
      ratio('miniplex / query', ms.miniplex / ms['Diorama query'], { atLeast: 2 }),
      ratio('miniplex / forEach', ms.miniplex / ms['Diorama query, by forEach'], { atLeast: 2 }),
    ];
  },
};
