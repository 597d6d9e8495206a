import { defineScript, Field, go, msg, scene, store, tables, waitForMessage } from 'diorama';
import { countOf, currentPlace, FULL_HEALTH, give, HUD, heal, isDone, markDone, take } from './progress';

/** From this speech on, along `otherwise`, the first that can be said now. */
function speechFrom(key: string): string {
  const speech = tables.get('/tables/talk.table.csv', key);
  if (!speech) return '';
  const isDue =
    !(speech.once && isDone(key)) &&
    (speech.after === '' || isDone(speech.after)) &&
    (speech.needs === '' || countOf(speech.needs) >= Math.max(1, speech.takes));
  return isDue ? key : speechFrom(speech.otherwise);
}

// People, signs, gates and fires. The whole quest is in the talk table.
export default defineScript({
  properties: {
    /** The first row of the talk table to try. */
    speech: Field.key('/tables/talk.table.csv'),
  },

  init(self) {
    if (isDone(self.speech) && tables.get('/tables/talk.table.csv', self.speech)?.then === 'leave') go.delete();
  },

  async onMessage(self, name) {
    const speech = name === 'use' && tables.get('/tables/talk.table.csv', speechFrom(self.speech));
    if (!speech) return;
    msg.post(HUD, 'say', { text: speech.text });
    await waitForMessage('said');
    markDone(speech.key);
    if (speech.takes > 0) take(speech.needs, speech.takes);
    if (speech.gives) give(speech.gives);
    if (speech.then === 'leave') go.delete();
    if (speech.then === 'end') scene.change('/levels/dawn.scene.json', { fade: 1.5 });
    if (speech.then === 'rest') {
      heal(FULL_HEALTH);
      store.set('camp', currentPlace());
      msg.post(HUD, 'offer_slots');
    }
  },
});
