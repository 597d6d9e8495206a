/** `cure` ends the error's message. */
export function loadScript(src: string, cure = 'Check that Diorama is still running.'): Promise<void> {
  const element = Object.assign(document.createElement('script'), { src });
  return new Promise<void>((resolve, reject) => {
    element.onload = (): void => resolve();
    element.onerror = (): void => reject(new Error(`${src} could not be loaded. ${cure}`));
    document.head.append(element);
  }).finally(() => element.remove());
}
