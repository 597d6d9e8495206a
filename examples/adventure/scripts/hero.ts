import {
  camera,
  defineScript,
  Field,
  go,
  input,
  msg,
  physics,
  scene,
  sound,
  statemachine,
  store,
  type Vec3,
  vec,
} from 'diorama';
import { countOf, goToCamp } from './progress';

/** Narrower than her body, so that near misses miss, and a little taller, so that it feels what she stands on. */
const SKIN = { type: 'box', size: { x: 6, y: 14 }, position: { x: 0, y: -1 } } as const;

const within = (radius: number, at: Vec3, groups: string[]): string[] =>
  physics.overlap({ type: 'circle', radius }, at, groups, { triggers: true }).map(({ id }) => id);

function swing(reach: number): void {
  const direction = statemachine.get<number>('#stateMachine', 'facing');
  const tip = vec.add(go.getWorldPosition(), vec.fromAngle(direction, reach));
  statemachine.trigger('#stateMachine', 'swing');
  sound.play('#swing');
  for (const enemy of within(reach, tip, ['monster'])) msg.post(enemy, 'hit', { direction });
}

function getHurt(): void {
  statemachine.trigger('#stateMachine', 'hurt');
  sound.play('#hurt');
  msg.post('.', 'flash');
  camera.shake({ amplitude: 3, duration: 0.25 });
  if (store.add('health', -1) <= 0) goToCamp();
}

// The controls move her, and the state machine animates her. This talks, fights and takes damage.
export default defineScript({
  properties: {
    /** How far she can talk. Her sword reaches twice as far. */
    reach: Field.radius(11),
    /** Seconds after a wound in which nothing hurts her. */
    mercy: 1.2,
  },
  state: { safeFor: 0 },

  update(self, dt) {
    if (dt === 0 || scene.isChanging()) return;
    const here = go.getWorldPosition();
    const [talker] = within(self.reach, here, ['talker']);
    msg.post('#bubble', talker ? 'enable' : 'disable');
    if (input.isPressed('act')) {
      if (talker) msg.post(talker, 'use');
      else if (countOf('sword') > 0 && statemachine.getState('#stateMachine') !== 'swing') swing(self.reach);
    }
    self.safeFor -= dt;
    if (self.safeFor <= 0 && physics.overlap(SKIN, here, ['monster', 'spikes'], { triggers: true }).length > 0) {
      self.safeFor = self.mercy;
      getHurt();
    }
    go.set('#sprite', 'tint.w', self.safeFor > 0 ? 0.6 : 1);
  },

  onMessage(_self, name) {
    if (name === 'jumped') sound.play('#jump');
  },
});
