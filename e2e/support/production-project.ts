import { type Files, writeFiles } from '../../main/testing/files';
import { hummingMp3, noisyPng, noisyWav } from './synthetic-assets';

/** The project paths of what one level uses. Only its track is shared with other levels. */
export interface ProductionLevel {
  scene: string;
  pictures: string[];
  sounds: string[];
  prefabs: string[];
  scripts: [lua: string, typescript: string];
  track: string;
}

export interface ProductionProject {
  /** Level 1 first. */
  levels: ProductionLevel[];
  tracks: string[];
}

/** Holds every picture, in a folder for each level. */
export const PICTURE_FOLDER = '/art';
export const MAIN_SCRIPT = '/scripts/main.lua';

/** At scale 1. */
const FULL = { levels: 150, sounds: 200, prefabs: 500, tracks: 10 };
const PICTURES_IN_A_LEVEL = 20;
const TRACK_SECONDS = 180;

const numbered = (number: number): string => String(number).padStart(3, '0');
const list = <T>(count: number, make: (number: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i + 1));

function levelOf(number: number, tracks: readonly string[]): ProductionLevel {
  const name = `level-${numbered(number)}`;
  const share = (total: number): number =>
    Math.ceil((number * total) / FULL.levels) - Math.ceil(((number - 1) * total) / FULL.levels);
  return {
    scene: `/levels/${name}.scene.json`,
    pictures: list(PICTURES_IN_A_LEVEL, (n) => `${PICTURE_FOLDER}/${name}/picture-${numbered(n)}.png`),
    sounds: list(share(FULL.sounds), (n) => `/sounds/${name}-${n}.wav`),
    prefabs: list(share(FULL.prefabs), (n) => `/prefabs/${name}-${n}.prefab.json`),
    scripts: [`/scripts/${name}.lua`, `/scripts/${name}.ts`],
    track: tracks[(number - 1) % tracks.length],
  };
}

const luaScript = (number: number): string => `go.property("speed", ${number})

function init(self)
	self.home, self.age = go.get_position(), 0
end

function update(self, dt)
	self.age = self.age + dt
	go.set_position(self.home + vmath.vector3(0, 10 * math.sin(self.age * self.speed), 0))
end
`;

const typeScript = (number: number): string => `import { defineScript, go } from 'diorama';

export default defineScript({
  properties: { degrees: ${number} },
  init(self) {
    go.set('.', 'euler.z', self.degrees);
  },
});
`;

const MAIN_SOURCE = `go.property("levels", 1)

local function proxy_of(level)
	return "#level" .. level
end

function init(self)
	self.level = 1
	msg.post(".", "acquire_input_focus")
	msg.post(proxy_of(1), "load")
end

function on_message(self, message_id, message, sender)
	if message_id == hash("proxy_loaded") then
		self.is_loaded = true
		msg.post(sender, "enable")
		print("Level " .. self.level .. " is loaded")
	end
end

function on_input(self, action_id, action)
	if action_id == hash("next") and action.pressed and self.is_loaded then
		msg.post(proxy_of(self.level), "unload")
		self.level, self.is_loaded = self.level % self.levels + 1, false
		msg.post(proxy_of(self.level), "async_load")
	end
end
`;

/** The pictures lie in a grid of five by four that fills the screen. The first few come from the prefabs. */
function levelFiles(number: number, level: ProductionLevel): Files {
  const sprite = (image: string): object => ({ id: 'sprite', type: 'sprite', image, size: [160, 160] });
  const files: Files = { [level.scripts[0]]: luaScript(number), [level.scripts[1]]: typeScript(number) };
  for (const path of level.pictures) files[path] = noisyPng(path);
  for (const path of level.sounds) files[path] = noisyWav(path, 1);
  for (const [i, path] of level.prefabs.entries()) {
    const sound = i < level.sounds.length ? [{ id: 'sound', type: 'sound', sound: level.sounds[i] }] : [];
    const components = [sprite(level.pictures[i]), { id: 'script', file: level.scripts[i % 2] }, ...sound];
    files[path] = { format: 1, objects: [{ id: 'actor', components }] };
  }
  const shown = level.pictures.map((image, i) => ({
    id: `picture${i + 1}`,
    position: [240 + (i % 5) * 200, 630 - Math.floor(i / 5) * 180, 0],
    ...(i < level.prefabs.length ? { prefab: level.prefabs[i] } : { components: [sprite(image)] }),
  }));
  const music = { id: 'track', type: 'sound', sound: level.track, autoplay: true, looping: true, group: 'music' };
  files[level.scene] = { format: 1, objects: [{ id: 'music', components: [music] }, ...shown] };
  return files;
}

/**
 * Writes a game of production size, one level at a time. At scale 1 it has 150 levels, 3,000 pictures, 200 sounds,
 * 10 tracks, 500 prefabs and 300 level scripts, in about 300 MB. Level 1 has the same bytes at every scale.
 *
 * The game loads level 1. The key N unloads the level and loads the next with `async_load`. Each load ends by
 * printing "Level 2 is loaded", with its number. A picture's seed is its path.
 */
export function writeProductionProject(dir: string, scale: number): ProductionProject {
  const scaled = (count: number): number => Math.max(1, Math.round(count * scale));
  const tracks = list(scaled(FULL.tracks), (n) => `/music/track-${numbered(n)}.mp3`);
  const levels = list(scaled(FULL.levels), (n) => levelOf(n, tracks));
  for (const path of tracks) writeFiles(dir, { [path]: hummingMp3(path, TRACK_SECONDS) });
  for (const [i, level] of levels.entries()) writeFiles(dir, levelFiles(i + 1, level));
  const proxies = levels.map(({ scene }, i) => ({ id: `level${i + 1}`, type: 'collectionProxy', collection: scene }));
  const script = { id: 'script', file: MAIN_SCRIPT, levels: levels.length };
  writeFiles(dir, {
    '/diorama.json': { format: 1, name: 'Production', designSize: [1280, 720], inputBindings: '/game.bindings.json' },
    '/game.bindings.json': { format: 1, bindings: [{ trigger: 'KeyN', action: 'next' }] },
    '/main.scene.json': { format: 1, objects: [{ id: 'game', components: [script, ...proxies] }] },
    [MAIN_SCRIPT]: MAIN_SOURCE,
  });
  return { levels, tracks };
}
