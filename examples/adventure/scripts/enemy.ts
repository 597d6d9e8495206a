import { defineScript, Field, factory, go, msg, physics, sound, time, vec, wait } from 'diorama';
import { give, isDone, markDone } from './progress';

const KNOCK_BACK = 150;
const BERRY_CHANCE = 0.3;

// The navigation agent does the chasing. Each kind of enemy is a variant of the prefab, with other numbers.
export default defineScript({
  properties: {
    health: Field.number(2, { min: 1, integer: true }),
    /** What the hero wins by beating it. An enemy that guards something stays beaten. */
    guards: Field.key('/tables/items.table.csv'),
  },
  state: { isStunned: false },

  init(self) {
    if (self.guards && isDone(`won.${self.guards}`)) go.delete();
  },

  update() {
    go.set('#sprite', 'flip_x', go.get('#navigationAgent', 'facing').x < 0);
  },

  async onMessage(self, name, message) {
    if (name !== 'hit' || self.isStunned) return;
    self.isStunned = true;
    self.health--;
    sound.play('#sound');
    time.hitStop(0.04);
    msg.post('.', 'flash');
    go.set('#navigationAgent', 'enabled', false);
    physics.setVelocity(vec.fromAngle(message.direction, KNOCK_BACK));
    await wait(0.15);
    physics.setVelocity(vec.of(0, 0));
    if (self.health > 0) {
      self.isStunned = false;
      msg.post('#navigationAgent', 'enable');
      return;
    }
    msg.post('#collisionObject', 'disable');
    await go.animate('#sprite', 'tint.w', { to: 0, duration: 0.25 });
    if (self.guards) {
      give(self.guards);
      markDone(`won.${self.guards}`);
    } else if (Math.random() < BERRY_CHANCE) factory.create('#factory', undefined, undefined, { isPlaced: false });
    go.delete();
  },
});
