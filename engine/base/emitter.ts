export type Unsubscribe = () => void;

/** The side of an emitter that its owner shows to others. */
export interface Subscribable<T> {
  subscribe(listener: (event: T) => void): Unsubscribe;
}

export class Emitter<T = void> implements Subscribable<T> {
  private readonly listeners = new Set<(event: T) => void>();

  readonly subscribe = (listener: (event: T) => void): Unsubscribe => {
    this.listeners.add(listener);
    return () => {
      this.listeners.delete(listener);
    };
  };

  emit(event: T): void {
    for (const listener of [...this.listeners]) listener(event);
  }
}
