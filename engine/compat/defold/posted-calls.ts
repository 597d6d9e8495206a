/**
 * The functions that Defold carries out by posting a message to a component. Their faults come to light after the call, so
 * they are logged, and never stop the script.
 */
export const POSTED_CALLS: ReadonlySet<string> = new Set(
  `sprite.play_flipbook sprite.set_hflip sprite.set_vflip sprite.set_constant sprite.reset_constant
  sound.play sound.stop sound.pause sound.set_gain sound.set_pan sound.set_group_gain label.set_text
  particlefx.play particlefx.stop particlefx.set_constant particlefx.reset_constant
  tilemap.set_constant tilemap.reset_constant tilemap.set_tile tilemap.set_visible
  model.play_anim model.cancel model.set_constant model.reset_constant spine.play_anim spine.cancel`.split(/\s+/),
);
