import { styleOf, type TextData } from '../../assets/text/style';
import { MARKUP_TYPESETTER, TYPESETTER, type TypesetLayout } from '../../assets/text/typesetter';
import { followDevices } from '../../scripting/stdlib/input/devices';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import { spanOf } from './insets';
import { parseMarkup } from './parse';
import { isPlayed } from './played';
import { advanceReveals, restartReveals } from './reveal';

function typesetMarkup(game: Game, data: TextData, width: number): TypesetLayout {
  const { fontSize } = styleOf(game.bundle, data);
  const { pieces } = parseMarkup(data.text, fontSize);
  const spans = pieces.map((piece) => spanOf(game, piece, fontSize));
  const layout = game.services.get(TYPESETTER)(game.bundle, data, width, spans);
  const inserted = pieces.filter(({ insertion }) => insertion);
  if (inserted.length === 0) return layout;
  const describe = (): string => JSON.stringify(inserted.map((piece) => spanOf(game, piece, fontSize).inset));
  const laidOutWith = describe();
  return { ...layout, isCurrent: () => describe() === laidOutWith };
}

export const simulation: Simulation = {
  installGame(game) {
    game.services.provide(MARKUP_TYPESETTER, (data, width) => typesetMarkup(game, data, width));
    followDevices(game);
  },
  installWorld(world) {
    if (!isPlayed(world.game)) return;
    world.addSystem('animate', { name: 'text reveals', run: () => advanceReveals(world) });
    world.addSystem('view', { name: 'new texts', run: () => restartReveals(world) });
  },
};
