import { exampleFiles } from '@diorama/engine/testing/examples';
import type { Page } from '@playwright/test';
import { play, stop } from '../editor-moves';
import { gameOf } from '../games';
import { check } from '../measure';
import { type Case, type Figure, ratio } from '../report';
import { heapOf, Workplace } from '../workplace';

/** Caches and compiled code fill at first, so each count starts after a warm-up. */
const [WARM_PLAYS, PLAYS] = [10, 50];
const [WARM_STEPS, STEPS] = [3000, 10_000];
const FLAT = { atMost: 1.1 };

/** Runs in the page before its own code. A context that has been given up takes its textures with it. */
function countTextures(): void {
  const { prototype } = WebGL2RenderingContext;
  const { createTexture, deleteTexture } = prototype;
  const live = new Map<WebGLTexture | null, WebGL2RenderingContext>();
  const countLive = (): number => {
    for (const [texture, gl] of live) if (gl.isContextLost()) live.delete(texture);
    return live.size;
  };
  Object.assign(globalThis, { countLive });
  prototype.createTexture = function (): WebGLTexture {
    const texture = createTexture.call(this);
    live.set(texture, this);
    return texture;
  };
  prototype.deleteTexture = function (texture): void {
    live.delete(texture);
    deleteTexture.call(this, texture);
  };
}

async function holdingsOf(page: Page): Promise<Record<string, number>> {
  // After Stop the viewport loads its pictures again.
  await page.waitForTimeout(4000);
  const textures = await page.evaluate<number>('countLive()');
  const heap = await heapOf(page);
  const session = await page.context().newCDPSession(page);
  const { jsEventListeners, nodes } = await session.send('Memory.getDOMCounters');
  return { heap, listeners: jsEventListeners, nodes, textures };
}

async function overPlays(place: Workplace): Promise<Figure[]> {
  const page = await place.page();
  await page.addInitScript(countTextures);
  await place.open(place.project({}, 'spacewar'), page);
  const after = async (plays: number): Promise<Record<string, number>> => {
    for (let i = 0; i < plays; i++) await play(page).then(() => stop(page));
    return holdingsOf(page);
  };
  const [first, last] = [await after(WARM_PLAYS), await after(PLAYS)];
  return Object.keys(first).map((name) =>
    ratio(`editor's ${name}, after 50 plays / before`, last[name] / first[name], FLAT),
  );
}

async function overSteps(): Promise<Figure[]> {
  const { game, step } = await gameOf([], exampleFiles('spacewar'));
  const after = (steps: number): number[] => {
    step(steps);
    globalThis.gc?.();
    return [process.memoryUsage().heapUsed, game.memories.get('lua')?.save().length ?? Number.NaN];
  };
  const [first, last] = [after(WARM_STEPS), after(STEPS)];
  check(game.state.frame === WARM_STEPS + STEPS, 'SpaceWar took every step');
  return ['heap', 'Lua memory'].map((name, i) =>
    ratio(`game's ${name}, after 10,000 steps / before`, last[i] / first[i], FLAT),
  );
}

export const leaks: Case = {
  name: 'leaks',
  about: 'SpaceWar',
  run: async () => [...(await Workplace.run(overPlays)), ...(await overSteps())],
};
