/** A kind of thing that later layers can add to an earlier one. The layer that uses the things declares the point. */
export interface ContributionPoint<Item> {
  readonly name: string;
  /** Exists only for the type checker. */
  readonly item?: Item;
}

/** What `app` has added to one editor. It is filled before anything is drawn, and does not change after. */
export class Contributions {
  private readonly items = new Map<ContributionPoint<unknown>, unknown[]>();

  add<Item>(point: ContributionPoint<Item>, items: readonly Item[]): void {
    this.items.set(point, [...this.all(point), ...items]);
  }

  all<Item>(point: ContributionPoint<Item>): readonly Item[] {
    return (this.items.get(point) ?? []) as Item[];
  }
}
