import type { Page } from '@playwright/test';
import { createRandom, nextFloat } from '../../engine/base/math/random';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const TEXTS = ['', ...'0 -1 12 1,5 2*3 +=8 1/0 abc 1e9 #ff8800 __proto__ </script> a/b'.split(' ')];

/** Random gestures with the real pointer and keys. One seed gives one sequence of choices. */
export class Monkey {
  private readonly page: Page;
  private readonly state: ReturnType<typeof createRandom>;

  constructor(page: Page, seed: number) {
    this.page = page;
    this.state = createRandom(seed);
  }

  oneOf<T>(items: readonly T[]): T {
    return items[Math.floor(nextFloat(this.state) * items.length)];
  }

  /** It keeps clear of a scroll bar on the right. */
  within({ x, y, width, height }: Box): [number, number] {
    return [x + nextFloat(this.state) * Math.max(width - 14, 0), y + nextFloat(this.state) * height];
  }

  async drag(from: Box, to: Box): Promise<void> {
    const { keyboard, mouse } = this.page;
    const modifier = this.oneOf(['', '', 'Alt', 'Shift']);
    if (modifier) await keyboard.down(modifier);
    await mouse.move(...this.within(from));
    await mouse.down();
    await mouse.move(...this.within(to));
    if (nextFloat(this.state) < 0.1) await keyboard.press('Escape');
    await mouse.up();
    if (modifier) await keyboard.up(modifier);
  }

  /** The middle of one of the matches that nothing covers. */
  pointOn(selector: string): Promise<Box | undefined> {
    return this.page.evaluate(
      ([query, fraction]) => {
        const points = [...document.querySelectorAll(query)].flatMap((element) => {
          const box = element.getBoundingClientRect();
          const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
          return element.contains(document.elementFromPoint(x, y)) ? { x, y, width: 0, height: 0 } : [];
        });
        return points[Math.floor(fraction * points.length)];
      },
      [selector, nextFloat(this.state)] as const,
    );
  }

  /** Says whether there was any to click. */
  async clickAny(selector: string, clickCount = 1): Promise<boolean> {
    const point = await this.pointOn(selector);
    if (point) await this.page.mouse.click(point.x, point.y, { clickCount });
    return point !== undefined;
  }

  /** Closes menus and dialogs, except those that match `kept`. */
  async dismiss(kept = 'body'): Promise<void> {
    const layers = this.page.locator(`:is([role=menu], [role=dialog]):not(${kept})`);
    while ((await layers.count()) > 0) await this.page.keyboard.press('Escape');
  }

  async type(): Promise<void> {
    await this.page.keyboard.insertText(this.oneOf(TEXTS));
    await this.page.keyboard.press(this.oneOf(['Enter', 'Escape']));
  }

  /** From the menu or the picker that is open, if one is. */
  choose(): Promise<boolean> {
    return this.clickAny('.popup :is([role=option], [role=menuitem], [role=menuitemcheckbox])');
  }
}
