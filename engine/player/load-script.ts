export function loadScript(src: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const element = Object.assign(document.createElement('script'), { src });
    element.onload = (): void => resolve();
    element.onerror = (): void => reject(new Error(`${src} could not be loaded. Check that Diorama is still running.`));
    document.head.append(element);
  });
}
