import { defineScript, msg } from 'diorama';
import { HUD } from './progress';

// The HUD is in a global scene, so the title and the ending put it away while they last.
export default defineScript({
  init() {
    msg.post(HUD, 'disable');
  },

  final() {
    msg.post(HUD, 'enable');
  },
});
