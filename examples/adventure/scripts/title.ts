import { defineScript, store } from 'diorama';
import { goToCamp } from './progress';

export default defineScript({
  onMessage(_self, name, message) {
    if (name !== 'button_pressed' || message.id !== 'start') return;
    store.reset();
    goToCamp();
  },
});
