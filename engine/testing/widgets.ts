import { transformPoint } from '../base/math/affine';
import { boxOf, placeNode } from '../features/gui/placement';
import { startGame } from './projects';

export const HOLDER = [{ id: 'ui', components: [{ id: 'menu', file: '/menu.gui.json' }] }];

/** A box node. Each of `extras` is a component's type with its values. */
export const box = (id, where: { parent?; position? }, size, extras = {}, more = {}) => ({
  id,
  ...where,
  components: [
    { id: 'box', type: 'guiBox', size, ...more },
    ...Object.entries(extras).map(([type, values]) => ({ id: type, type, ...(values as object) })),
  ],
});

/** Prints each message as its name, its node's id, and any index and value, and each input action that is pressed or let go of. */
const LISTENER = `
local NAMES = { "button_pressed", "value_changed", "text_submitted", "panel_opened", "panel_closed" }
function on_message(self, id, message)
  for _, name in ipairs(NAMES) do
    if id == hash(name) then
      local line = name .. " " .. tostring(message.id):match("%[(.*)%]")
      if message.index then line = line .. " #" .. message.index end
      print(message.value == nil and line or line .. " " .. tostring(message.value))
    end
  end
end
`;

export function guiFiles(nodes, { script = '', settings = {}, files = {} } = {}) {
  const gui = { id: 'gui', components: [{ id: 'script', file: '/menu.lua' }] };
  return {
    '/diorama.json': { format: 1, designSize: [1000, 800], ...settings },
    '/menu.gui.json': { format: 1, objects: [gui, ...nodes] },
    '/menu.lua': LISTENER + script,
    ...files,
  };
}

/** A game with one GUI, on a screen of 1000 by 800 unless the settings say otherwise. */
export async function startGui(nodes, options?) {
  const run = await startGame(HOLDER, guiFiles(nodes, options), 0, options?.saved);
  const { game } = run;
  const state = () =>
    game.mainWorld.components.all<object, never>({ name: 'gui' })[0].state as Parameters<typeof placeNode>[0];
  const all = (id) => [...state().nodes.values()].filter((each) => each.id === id);
  const node = (id) => (typeof id === 'string' ? all(id)[0] : id);
  /** Left, top, right and bottom on the screen, from its top left. */
  const rect = (id) => {
    const { matrix } = placeNode(state(), node(id));
    const { left, top, right, bottom } = boxOf(node(id));
    const corners = [transformPoint(matrix, left, top), transformPoint(matrix, right, bottom)];
    return corners.flatMap(([x, y]) => [x, state().screen[1] - y]).map((at) => Math.round(at * 1000) / 1000 + 0);
  };
  const point = (id, across = 0.5, down = 0.5): [number, number] => {
    const [left, top, right, bottom] = rect(id);
    return [left + (right - left) * across, top + (bottom - top) * down];
  };
  const send = (...events) => {
    for (const event of events) game.step([event].flat());
  };
  const interaction = () => game.state.resources.get('widgets') as Record<string, never>;
  run.step();
  return {
    ...run,
    ...{ state, all, node, rect, point, send, interaction },
    focus: () => state().nodes.get(interaction().focus)?.id,
    press: (...codes) => send(...codes.flatMap((code) => [{ down: code }, { up: code }])),
    pad: (...inputs) =>
      send(
        ...inputs.flatMap((input) =>
          [1, 0].map((value) => ({ gamepad: { index: 0, input: `Gamepad${input}`, value } })),
        ),
      ),
    click: (at) => send({ pointer: at, down: 'MouseLeft' }, { up: 'MouseLeft' }),
    /** As a browser sends it: the first finger is the mouse too. */
    swipe: (from, ...through) =>
      send(
        [{ touch: { id: 0, at: from } }, { pointer: from }, { down: 'MouseLeft' }],
        ...through.map((at) => [{ touch: { id: 0, at } }, { pointer: at }]),
        [{ touch: { id: 0 } }, { up: 'MouseLeft' }],
      ),
    /** Any problems, and what has been printed since the last call. */
    heard() {
      return [...run.problems, ...run.log.splice(0)].map((line) => line.replaceAll('\t', ' '));
    },
  };
}

export const at = (x, y) => ({ position: [x, y] });
export const button = (id, where, values = {}) => box(id, where, [200, 60], { guiButton: values });
export const inColumn = (parent, id, type, values = {}) => box(id, { parent }, [500, 56], { [type]: values });
export const column = (id, extras = {}, size = [500, 600]) =>
  box(id, at(500, 400), size, { guiLayout: { gap: 4 }, ...extras });
/** The input that reached the game, past the widgets. */
export const heldBy = ({ game }) => [
  ...game.state.input.held,
  ...game.state.input.gamepads.keys(),
  ...game.state.input.touches.keys(),
];

/** A menu with a widget of most kinds. */
export const SETTINGS = [
  column('menu', { guiPanel: {} }),
  inColumn('menu', 'music', 'guiToggle', { text: 'Music', focused: true, store: 'music' }),
  inColumn('menu', 'volume', 'guiSlider', { min: 0, max: 10, step: 1, value: 5 }),
  inColumn('menu', 'level', 'guiDropDown', { options: [...'abcdefghijkl'].map((text) => ({ text })) }),
  inColumn('menu', 'name', 'guiTextField', { maxLength: 6 }),
  inColumn('menu', 'locked', 'guiButton', { disabled: true }),
  inColumn('menu', 'done', 'guiButton'),
];
