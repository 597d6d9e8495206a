/** After `stepsLeft` more changes, nothing reaches the disk, not even a clean-up: the same as a killed process. */
export const system = { stepsLeft: Infinity, hasLinks: true, onReplace: (_target, _source) => {} };

/** Wraps `node:fs/promises`, for `vi.mock`, so that it obeys `system`. */
export function killable(real) {
  const step = () => {
    if (system.stepsLeft-- <= 0) throw new Error('Killed.');
  };
  const guarded =
    (name, observe = () => {}) =>
    async (...args) => {
      step();
      observe(...args);
      return real[name](...args);
    };
  return {
    ...real,
    ...Object.fromEntries(['mkdir', 'rmdir', 'writeFile', 'copyFile'].map((name) => [name, guarded(name)])),
    rename: guarded('rename', (from, to) => system.onReplace(to, from)),
    link: guarded('link', () => {
      if (!system.hasLinks) throw Object.assign(new Error('No links here.'), { code: 'EPERM' });
    }),
    unlink: guarded('unlink', (location) => system.onReplace(location)),
    rm: guarded('rm', (location) => system.onReplace(location)),
    async open(...args) {
      const handle = await guarded('open')(...args);
      const writeFile = handle.writeFile.bind(handle);
      // In two halves, so that a kill can come between them.
      handle.writeFile = async (content) => {
        const bytes = Buffer.from(content);
        for (const half of [bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)]) {
          step();
          await writeFile(half);
        }
      };
      // No power is cut here, so flushing would only cost time.
      handle.sync = async () => {};
      return handle;
    },
  };
}
