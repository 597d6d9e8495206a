import { type Address, defineScript, gui, input, locale, msg, sound } from 'diorama';

interface Reading {
  /** Those that are not shown yet. Each line of a text is a page. */
  pages: string[];
  speaker: Address;
}

/** Shows the rest of the page, or the next page, or ends the talk. */
function goOn({ pages, speaker }: Reading): void {
  const [panel, words] = [gui.getNode('dialogue'), gui.getNode('words')];
  const length = gui.getCharacterCount(words);
  if (gui.isEnabled(panel) && gui.getVisibleCharacters(words) < length) return gui.setVisibleCharacters(words, length);
  const page = pages.shift();
  gui.setEnabled(panel, page !== undefined);
  if (page === undefined) return msg.post(speaker, 'said');
  gui.setText(words, page);
  sound.play('#talk');
}

export default defineScript({
  state: { pages: [] as string[], speaker: '' as Address },

  update(self) {
    if (input.isPressed('act') && gui.isEnabled(gui.getNode('dialogue'))) goOn(self);
  },

  onMessage(self, name, message, sender) {
    if (name === 'say') {
      self.pages = locale.text(message.text).split('\n');
      self.speaker = sender;
      goOn(self);
    }
    if (name === 'button_pressed' && message.id === 'next') goOn(self);
  },
});
