// What other features may import from this one.
export { gapOf, type ShownLight, shownLights } from './lights';
