export const SPEED = 25;
