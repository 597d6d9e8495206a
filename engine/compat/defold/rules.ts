import { field } from '../../document/schema/fields';
import type { Game } from '../../world/game';

export const DEFOLD_SETTINGS = {
  defoldRules: field.boolean(false, {
    doc: 'For a project that was imported from the Defold engine: errors, messages, input, joints and Lua behave as they do there.',
  }),
};

/** Each way in which a game acts as Defold does, when its project has the setting `defoldRules`. */
export type DefoldRule =
  /** A script's error loses only that call, even in `init`. Otherwise the script stops. */
  | 'scriptsSurviveErrors'
  /** Lua has the names that Defold and Lua 5.1 once had, and `type` says `userdata` of vectors, hashes, addresses and `self`. */
  | 'olderLuaNames'
  /** Lua's syntax, numbers and standard libraries are those of Lua 5.1. `lua51.test.ts` lists what still differs. */
  | 'lua51'
  /** `io` reads and writes saves, and reads the files that the game carries. Otherwise it is refused. */
  | 'filesAreSaves'
  /** A name that a module lacks is nil, so a script can test for it. Otherwise it is a function that fails. */
  | 'missingNamesAreNil'
  /** Where a function takes a number it takes a numeral such as "2", and where it takes a boolean, any value. */
  | 'argumentsAreCoerced'
  /** In Lua a GUI node is userdata, and a constant such as `gui.PIVOT_N` is a number. Otherwise they are a number and a string. */
  | 'guiValuesAreDefolds'
  /** Hashes, `vmath`, `json`, `sys` and `socket` give and tolerate what Defold's do. `lua-modules.test.ts` lists what still differs. */
  | 'modulesAreDefolds'
  /** `gui.set_parent` to the parent that a node has leaves it where it is among its siblings. Otherwise it goes in front. */
  | 'sameParentKeepsOrder'
  /** Text wraps only at a space that follows a word. Otherwise it also wraps after a hyphen, and between wide characters. */
  | 'textWrapsAtSpaces'
  /** A deleted GUI node can be used until the step ends. */
  | 'deletedNodesLastTheStep'
  /** Loading a scene runs the top level of its scripts, and of those that it can spawn. Otherwise each runs before its first `init`. */
  | 'scriptsLoadWithScenes'
  /** A script's top level runs again when every scene that used it has been unloaded. Otherwise it runs once. */
  | 'scriptsUnloadWithScenes'
  /** A message to a missing object or component is a warning. Otherwise it is an error. */
  | 'lostMessagesWarn'
  /** A loaded scene gets input in its proxy's turn, and only while the proxy's object has the focus. */
  | 'inputGoesThroughProxies'
  /** A loaded scene updates before the scripts of the one that holds its proxy, and shares that one's time and disabling. */
  | 'loadedScenesUpdateFirst'
  /** Scripts see world transforms as they were when the current pass over scripts or messages began. Otherwise they see them as they are. */
  | 'worldTransformsLag'
  /** `set_parent` acts when messages are next delivered. Otherwise it acts at once. */
  | 'parentsChangeByMessage'
  /**
   * Every `final` comes before any deletion, and only then do children move up, with their local transforms. Otherwise
   * they move up at `go.delete`, and stay where they are in the world.
   */
  | 'deletionsComeLast'
  /** The properties of joints have Box2D's names and units. */
  | 'box2dJoints'
  /** An object that is deleted inside a trigger is not reported as leaving it. */
  | 'deletedObjectsStayInTriggers'
  /** `camera.screen_to_world` takes z as the distance in front of a perspective camera. */
  | 'screenZIsDepth'
  /** A render script is posted `set_view_projection` at each step. */
  | 'camerasPostTheirView'
  /** A render script's viewport keeps its pixels when the target changes. Otherwise it keeps its fractions. */
  | 'viewportsKeepPixels'
  /** The render script's `init` comes before that of any object. Otherwise it comes after them all. */
  | 'renderScriptStartsFirst'
  /** `disable` does not reach scripts, sounds, particle effects and factories. */
  | 'someComponentsStayEnabled'
  /** A call may run eight times as long before it is stopped. Defold has no limit, and games build whole worlds in `init`. */
  | 'scriptsMayRunLonger'
  /** A string that is assigned to a part of a URL reads back as a hash. */
  | 'urlPartsAreHashes'
  /** A `.gui_script.lua` has its `update` after all other scripts, their messages and animations. Otherwise it takes its turn among them. */
  | 'guiScriptsUpdateLast'
  /** Timers fire before `update`, and what they spawn waits for the next step. Otherwise they fire after it. */
  | 'timersComeBeforeUpdate'
  /**
   * An animation reads its start value at its first step, and takes from others only the parts of a vector that it moves.
   * Otherwise it reads at once, and stops the others whole.
   */
  | 'animationsGoByParts'
  /** Euler angles turn about x, then z, then y. Otherwise z comes last. */
  | 'anglesTurnAboutYLast'
  /** A relative id is in the caller's own collection. Otherwise it is also sought further out. */
  | 'idsStayInTheirCollection'
  /** A collision shape is scaled evenly, by the smaller of its object's x and y scales. */
  | 'shapesScaleEvenly'
  /** Two surfaces have the geometric mean of their frictions. Otherwise they have the smaller. */
  | 'frictionIsGeometricMean'
  /** A force or a velocity for a body that is not dynamic, or not enabled, is no error. */
  | 'anyBodyTakesMotion'
  /** What Defold only logs is a warning, and the script goes on: a missing animation, say, or an unknown option. */
  | 'loggedFaultsWarn';

/** One setting turns all of the rules on. The rule is named at each call, so that a search finds where it applies. */
export function followsDefold(game: Game, _rule: DefoldRule): boolean {
  return game.settingsOf(DEFOLD_SETTINGS).defoldRules;
}
