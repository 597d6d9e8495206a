import { defineScript, Field, go, tables } from 'diorama';
import { currentPlace, give, isDone, markDone } from './progress';

const deed = (): string => `took.${currentPlace()}${go.getId()}`;

export default defineScript({
  properties: {
    item: Field.key('/tables/items.table.csv'),
    /** One that is placed in a level does not come back. One that an enemy drops is not remembered. */
    isPlaced: true,
  },

  init(self) {
    if (self.isPlaced && isDone(deed())) go.delete();
    go.set('#sprite', 'image', tables.get('/tables/items.table.csv', self.item)?.icon ?? '');
    go.animate('.', 'position.y', {
      to: go.getPosition().y + 2,
      duration: 1.2,
      easing: 'inOutSine',
      playback: 'loopPingpong',
    });
  },

  onMessage(self, name, message) {
    if (name !== 'trigger_response' || !message.enter || message.other_group !== 'hero') return;
    if (self.isPlaced) markDone(deed());
    give(self.item);
    go.delete();
  },
});
