// What other features may import from this one.
export { mainCamera, peekDirector } from './director';
export { viewOfCamera } from './shot';
