import { expect, type Locator, type Page } from '@playwright/test';

export interface Point {
  x: number;
  y: number;
}

/** The editor as a person meets it. Everything here goes through real pointer and key events. */
export class EditorPage {
  readonly page: Page;
  readonly viewport: Locator;
  readonly properties: Locator;

  constructor(page: Page) {
    this.page = page;
    this.viewport = page.getByRole('application', { name: 'Viewport' });
    this.properties = page.getByTestId('properties');
  }

  /** By `id`, or `id#component`. */
  row(id: string): Locator {
    return this.page.locator(`[role=treeitem][data-id=${JSON.stringify(id)}]`);
  }

  async select(id: string, modifiers: ('Shift' | 'ControlOrMeta')[] = []): Promise<void> {
    await this.row(id).locator('.outline-name').click({ modifiers });
  }

  async expectSelected(...ids: string[]): Promise<void> {
    const rows = this.page.locator('[role=treeitem][aria-selected=true]');
    await expect.poll(() => rows.evaluateAll((all) => all.map((row) => row.dataset.id))).toEqual(ids);
  }

  field(name: string): Locator {
    return this.properties.getByRole('textbox', { name, exact: true });
  }

  /** Replaces a field's text, and leaves the focus in it. */
  async type(name: string, text: string): Promise<void> {
    await this.field(name).first().click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.type(text);
  }

  /** Where a world point is on the page, once the viewport has drawn. */
  async at(x: number, y: number): Promise<Point> {
    await expect(this.viewport).toHaveAttribute('data-view', /./);
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    const [centerX, centerY, zoom] = (await this.viewport.getAttribute('data-view'))!.split(' ').map(Number);
    const box = (await this.viewport.boundingBox())!;
    return { x: box.x + box.width / 2 + (x - centerX) * zoom, y: box.y + box.height / 2 - (y - centerY) * zoom };
  }

  async clickAt(x: number, y: number): Promise<void> {
    const point = await this.at(x, y);
    await this.page.mouse.click(point.x, point.y);
  }

  /** `down` is how far down the element, from 0 to 1. */
  async pointIn(element: Locator, down = 0.5): Promise<Point> {
    await element.scrollIntoViewIfNeeded();
    const box = (await element.boundingBox())!;
    return { x: box.x + Math.min(box.width / 2, 90), y: box.y + box.height * down };
  }

  /** `beforeRelease` runs with the button still down. */
  async drag(from: Point | Locator, to: Point | Locator, beforeRelease?: () => Promise<unknown>): Promise<void> {
    const { mouse } = this.page;
    const start = 'x' in from ? from : await this.pointIn(from);
    await mouse.move(start.x, start.y);
    await mouse.down();
    const end = 'x' in to ? to : await this.pointIn(to);
    await mouse.move(end.x, end.y, { steps: 4 });
    await beforeRelease?.();
    await mouse.up();
  }

  /** Runs the first command of the palette that matches. */
  async command(search: string): Promise<void> {
    await expect(this.page.locator('[data-tab]').first()).toBeVisible();
    await this.page.keyboard.press('ControlOrMeta+K');
    const input = this.page.getByRole('combobox', { name: 'Run a command' });
    await expect(input).toBeFocused();
    await this.page.keyboard.type(search);
    await this.page.keyboard.press('Enter');
    await expect(input).toHaveCount(0);
  }

  async save(): Promise<void> {
    await expect(this.page.getByTestId('save-state')).toBeVisible();
    await this.page.keyboard.press('ControlOrMeta+S');
    await expect(this.page.getByTestId('save-state')).toHaveText('Saved');
  }

  /** Saves, and returns the main scene's objects by id, in file order. */
  async saved(project: { read(path: string): string }) {
    await this.save();
    return Object.fromEntries(
      JSON.parse(project.read('/main.scene.json')).objects.map(({ id, ...rest }: { id: string }) => [id, rest]),
    );
  }

  /** Opens Local History at the last version that it lists of the main scene. */
  async showLastVersion(): Promise<void> {
    await this.command('Local History');
    await this.page
      .getByRole('option', { name: /main\.scene/ })
      .last()
      .click();
  }

  async playSteps(): Promise<number> {
    return Number((await this.page.getByTestId('play-step').innerText()).replace(/\D/g, ''));
  }
}
