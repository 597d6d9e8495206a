import { defineScript, gui, locale, store, sys, tables } from 'diorama';
import { goToCamp } from './progress';

const SLOTS = ['slot/1', 'slot/2', 'slot/3'];

function describe(slot: string, index: number): string {
  const { camp = '', savedOn } = sys.load<{ camp?: string; savedOn?: string }>(slot);
  const place = tables.get('/tables/places.table.csv', camp);
  return `${index + 1}  ${place ? `${locale.text(place.name)}, ${savedOn}` : locale.text('slots.empty')}`;
}

function save(slot: string): void {
  const now = new Date();
  const savedOn = locale.text('slots.date', { day: now.getDate(), month: now.getMonth() + 1 });
  if (sys.save(slot, { ...store.getAll<object>(), savedOn })) gui.setEnabled(gui.getNode('slots/slots'), false);
  else gui.setTextKey(gui.getNode('slots/heading'), 'slots.refused');
}

function load(slot: string): void {
  if (!sys.listSaves().includes(slot)) return;
  store.reset(sys.load(slot));
  goToCamp();
}

// The title screen loads from the slots, and a fire saves to them.
export default defineScript({
  properties: { saves: true },

  onMessage(self, name, message) {
    if (name === 'offer_slots') gui.setEnabled(gui.getNode('slots/slots'), true);
    if (name === 'panel_opened' && message.id === 'slots/slots') {
      gui.setTextKey(gui.getNode('slots/heading'), self.saves ? 'slots.save' : 'slots.load');
      gui.setItems(gui.getNode('slots/list'), SLOTS.map(describe));
    }
    if (name === 'button_pressed' && message.id === 'slots/row' && message.index)
      (self.saves ? save : load)(SLOTS[message.index - 1]);
  },
});
