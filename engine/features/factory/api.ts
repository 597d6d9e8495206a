export { paceWorld, type SceneProxy } from './proxy';
export { collectionFactoryType, collectionProxyType, factoryType } from './schema';
