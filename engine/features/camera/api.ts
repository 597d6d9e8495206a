// What other features may import from this one.
export { mainCamera, peekDirector } from './director';
export { cameraType } from './schema';
export { viewOfCamera } from './shot';
