// What other features' editors may import from this one.
export { paintOneWay } from './one-way-gizmo';
export { shapeHandles } from './shape-handles';
