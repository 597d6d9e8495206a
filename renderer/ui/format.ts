export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  if (bytes < 999_500) return `${(bytes / 1000).toFixed(bytes < 10_000 ? 1 : 0)} KB`;
  if (bytes < 999_500_000) return `${(bytes / 1e6).toFixed(bytes < 1e8 ? 2 : 0)} MB`;
  return `${(bytes / 1e9).toFixed(2)} GB`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

const MAX_BULLETS = 8;

/** A line for each of the first few, for the message of a dialog. */
export function bulleted(items: readonly string[]): string {
  const rest = items.length > MAX_BULLETS ? [`and ${items.length - MAX_BULLETS} more`] : [];
  return [...items.slice(0, MAX_BULLETS).map((item) => `• ${item}`), ...rest].join('\n');
}
