export { paceWorld, type SceneProxy } from './proxy';
export { collectionProxyType } from './schema';
