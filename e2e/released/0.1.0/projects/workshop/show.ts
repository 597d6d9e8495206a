import { defineScript, go, model, rive, spine, timer } from 'diorama';

export default defineScript({
  properties: { seconds: 0.5 },
  init(self) {
    rive.playStateMachine('/box#rive', 'machine');
    spine.playAnim('/arm#spine', 'raise', go.PLAYBACK_ONCE_FORWARD, {}, (name) => console.log('spine', name));
    model.playAnim('/strip#model', 'swing', go.PLAYBACK_ONCE_FORWARD, {}, (name) => console.log('model', name));
    timer.delay(self.seconds, false, () => console.log('random', Math.random(), go.get('/bar#gauge', 'shown')));
  },
});
