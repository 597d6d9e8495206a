import { defineScript, gui, input, locale, markup, sound, store, type TableRow, tables, time } from 'diorama';
import { countOf, FULL_HEALTH, heal, isDone, take } from './progress';

const carried = (): TableRow<'/tables/items.table.csv'>[] =>
  tables.rows('/tables/items.table.csv').filter(({ key }) => countOf(key) > 0);

function fillList(): void {
  const rows = carried().map(({ key, name, icon }) => ({ icon, name: locale.text(name), count: `${countOf(key)}` }));
  gui.setItems(gui.getNode('items'), rows);
  gui.setTextKey(gui.getNode('about'), rows.length > 0 ? 'bag.hint' : 'bag.empty');
}

function useItem(index: number): void {
  const { key, about, heals } = carried()[index - 1];
  if (heals > 0 && store.get('health', 0) < FULL_HEALTH) {
    take(key, 1);
    heal(heals);
    fillList();
  }
  gui.setTextKey(gui.getNode('about'), about);
}

function showNotice(text: string, seconds: number): void {
  const notice = gui.getNode('banner');
  gui.cancelAnimations(notice, 'color.w');
  gui.setText(notice, text);
  gui.setAlpha(notice, 1);
  gui.animate(notice, 'color.w', { to: 0, duration: 0.5, delay: seconds });
}

function announce(key: string): void {
  const item = tables.get('/tables/items.table.csv', key);
  if (item) showNotice(`${markup.image(item.icon)} ${locale.text(item.name)}`, 2);
  sound.play('#found');
}

export default defineScript({
  update() {
    const bag = gui.getNode('bag');
    const isOpen = gui.isEnabled(bag);
    if (input.isPressed('bag') && (isOpen || time.getEffectiveScale() > 0)) gui.setEnabled(bag, !isOpen);
  },

  onMessage(_self, name, message) {
    if (name === 'scene_changed' && !isDone('elder_hello')) showNotice(locale.text('hint'), 5);
    if (name === 'found') announce(message.item);
    if (name === 'panel_opened' && message.id === 'bag') fillList();
    if (name === 'button_pressed' && message.id === 'item' && message.index) useItem(message.index);
  },
});
