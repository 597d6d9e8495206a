// Defold's manuals on the application's lifecycle, message passing, addressing and proxies, a row for each statement.
import { describe } from 'vitest';
import { bodyOf, factoryOf, guiOf, proxyOf, renderScriptOf, testRules } from '../../testing/defold-rules';
import { embedded, instance, linked } from '../../testing/defold-text';
import { toneWav } from '../../testing/sounds';

const other = (script: string) => ({
  objects: instance('other', linked('script', '/b.script')),
  files: { '/b.script': script },
});
const saying = (word: string, ...callbacks: string[]) =>
  callbacks.map((name) => `function ${name}() print("${word} ${name}") end`).join('\n');
const LOAD = 'function init() msg.post("#proxy", "load") end';
const ENABLE = `${LOAD} function on_message() msg.post("#proxy", "enable") end`;

/** A proxy `#proxy` for a collection that loads and enables another, whose object has this script. */
const nested = (script: string) => ({
  components: proxyOf('').components,
  files: {
    '/level.collection': `name: "level" ${instance('inner', linked('script', '/inner.script') + embedded('proxy', 'collectionproxy', 'collection: "/room.collection"'))}`,
    '/inner.script': ENABLE,
    '/room.collection': `name: "room" ${instance('deep', linked('script', '/deep.script'))}`,
    '/deep.script': script,
  },
});

describe('initialization', () =>
  testRules({
    "the render script's init comes first": {
      script: saying('object', 'init'),
      files: renderScriptOf(saying('render', 'init')),
      defold: 'render init, object init',
      otherwise: 'object init, render init',
    },
    "every object exists, under its parent's transform, before any init": {
      script: 'function init() print(go.get_world_position("child").x) end',
      objects:
        instance('parent', '', 'children: "child" position { x: 5 }') + instance('child', '', 'position { x: 1 }'),
      defold: '6',
    },
    "the top level of every script comes before any init, also a GUI's and a prototype's": {
      script: 'function init() print(OF_OBJECT, OF_GUI, OF_SPAWN, OF_LEVEL) end',
      objects: instance(
        'other',
        linked('script', '/b.script') + guiOf('').components + factoryOf('').components + proxyOf('').components,
      ),
      files: {
        '/b.script': 'OF_OBJECT = 1',
        ...guiOf('OF_GUI = 2').files,
        '/spawn.go': embedded('factory', 'factory', 'prototype: "/deeper.go"'),
        '/deeper.go': linked('script', '/deeper.script') + factoryOf('').components,
        '/deeper.script': 'require "shared"',
        '/shared.lua': 'OF_SPAWN = 3',
        ...proxyOf('OF_LEVEL = 4').files,
      },
      defold: '1 2 3 nil',
      otherwise: 'nil nil nil nil',
    },
    "a prototype's top level runs once, however many are spawned": {
      script: 'function init() print("init") factory.create("#factory") factory.create("#factory") end',
      ...factoryOf('print("top")'),
      defold: 'top, init',
      otherwise: 'init, top',
    },
    'that of a factory that loads dynamically waits for the first spawn': {
      script: 'function init() SETTINGS = { speed = 2 } factory.create("#factory") end',
      files: factoryOf('local speed = SETTINGS.speed function init() print(speed) end').files,
      components: embedded('factory', 'factory', 'prototype: "/spawn.go" load_dynamically: true'),
      defold: '2',
      here: '2, error',
    },
    'what init posts arrives after every init and before the first update': {
      script: 'function init() msg.post("other", "hello") end',
      ...other(saying('other', 'init', 'on_message', 'update')),
      steps: 1,
      defold: 'other init, other on_message, other update',
    },
    'init may take its time': {
      script: 'function init() for i = 1, 60000000 do end print("done") end',
      defold: 'done',
      otherwise: 'error',
    },
    'what init deletes never updates': {
      script: 'function init() go.delete("other") end',
      ...other(saying('other', 'update', 'final')),
      defold: 'other final',
    },
    'a proxy can load, start and unload its collection before the first update': {
      script: `${LOAD} ${saying('host', 'update')}
        function on_message(_, id)
          if id == hash("proxy_loaded") then for _, name in ipairs({ "init", "enable", "unload" }) do msg.post("#proxy", name) end end
        end`,
      ...proxyOf(saying('inner', 'init', 'update', 'final')),
      steps: 1,
      defold: 'inner init, inner final, host update',
    },
  }));

describe('the update loop', () =>
  testRules({
    'fixed_update, update and late_update come in that order, and the render script last': {
      script: saying('a', 'late_update', 'update', 'fixed_update'),
      files: renderScriptOf('function update(_, dt) if dt > 0 then print("render") end end'),
      steps: 1,
      defold: 'a fixed_update, a update, a late_update, render',
    },
    'timers fire before update, so one that update starts waits for the next frame': {
      script: `function update(self)
        self.frame = (self.frame or 0) + 1
        if self.frame == 1 then go.delete("other") timer.delay(0, false, function() print(self.frame, go.exists("other")) end) end
      end`,
      ...other(''),
      defold: '1 false',
      otherwise: '1 true',
    },
    'animations move after update and before late_update': {
      script: `function init() go.animate(".", "position.x", go.PLAYBACK_ONCE_FORWARD, 60, go.EASING_LINEAR, 1) end
        function update() print(go.get_position().x) end function late_update() print(go.get_position().x) end`,
      steps: 1,
      defold: '0, 1',
    },
    'what update posts arrives in the same frame, before late_update': {
      script: `function update() msg.post("#", "hello") end ${saying('a', 'on_message', 'late_update')}`,
      steps: 1,
      defold: 'a on_message, a late_update',
    },
    "a GUI's script updates after every object's, and after what those have posted": {
      script: saying('a', 'late_update'),
      components: guiOf('').components,
      objects: instance('other', linked('script', '/b.script')),
      files: {
        ...guiOf(saying('gui', 'update', 'on_message')).files,
        '/b.script': 'function update() print("other update") msg.post("go#gui", "score") end',
      },
      steps: 1,
      defold: 'other update, gui on_message, gui update, a late_update',
      otherwise: 'gui update, other update, gui on_message, a late_update',
    },
    'collisions are told after update, to every script of the object': {
      script: `${saying('a', 'update')} function on_message(_, id) if id == hash("collision_response") then print("hit") end end`,
      components: bodyOf('KINEMATIC'),
      objects: instance('wall', bodyOf('STATIC')),
      steps: 1,
      defold: 'a update, hit',
    },
    'a spawned object has its init at once, and its first update in the next frame': {
      script: 'function update(self) print("frame") self.id = self.id or factory.create("#factory") print("made") end',
      ...factoryOf(saying('spawn', 'init', 'update')),
      steps: 2,
      defold: 'frame, spawn init, made, frame, made, spawn update',
    },
    'so has one that a timer spawns, after what its init has posted': {
      script: `function init() timer.delay(0, false, function() factory.create("#factory") end) end ${saying('a', 'update')}`,
      ...factoryOf(`function init() msg.post("#", "hello") end ${saying('spawn', 'on_message', 'update')}`),
      steps: 2,
      defold: 'a update, spawn on_message, a update, spawn update',
    },
    'a deleted object lasts until the end of the frame, and what its final posts arrives': {
      script: `function update(self) if not self.done then self.done = true go.delete("other") print(go.exists("other")) end end
        ${saying('a', 'on_message')}`,
      ...other(`${saying('other', 'late_update')} function final() msg.post("go", "bye") end`),
      steps: 1,
      defold: 'true, other late_update, a on_message',
    },
    'a loaded collection updates before the scripts of its host': {
      script: `${LOAD} function on_message() msg.post("#proxy", "enable") end ${saying('host', 'update')}`,
      ...proxyOf(saying('inner', 'update')),
      steps: 1,
      defold: 'inner update, host update',
      otherwise: 'host update, inner update',
    },
    'what it posts reaches its host before that updates, and the answer arrives in the same frame': {
      script: `${LOAD} function update() print("host") msg.post("level:/inner", "answer") end
        function on_message(_, id) if id == hash("proxy_loaded") then msg.post("#proxy", "enable") else print("asked") end end`,
      ...proxyOf(
        'function update() msg.post("main:/go#script", "ask") end function on_message() print("answered") end',
      ),
      steps: 1,
      defold: 'asked, host, answered',
      otherwise: 'host, answered',
    },
    'its objects are deleted after its host has updated': {
      script: `${ENABLE} ${saying('host', 'late_update')}`,
      ...proxyOf(`function update() go.delete() end ${saying('inner', 'final')}`),
      steps: 1,
      defold: 'host late_update, inner final',
    },
    'the render script comes after it': {
      script: ENABLE,
      components: proxyOf('').components,
      files: {
        ...proxyOf(saying('inner', 'update')).files,
        ...renderScriptOf('function update(_, dt) if dt > 0 then print("render") end end'),
      },
      steps: 1,
      defold: 'inner update, render',
      otherwise: 'render, inner update',
    },
    'a time step also holds for the collections that are loaded further in': {
      script: `${LOAD} function on_message() msg.post("#proxy", "enable") msg.post("#proxy", "set_time_step", { factor = 0.5, mode = 0 }) end`,
      ...nested('function update(_, dt) print(math.floor(1 / dt + 0.5)) end'),
      steps: 1,
      defold: '120',
      otherwise: '60',
    },
    'a discrete time step takes whole steps from the first': {
      script: `${LOAD} function on_message() msg.post("#proxy", "enable") msg.post("#proxy", "set_time_step", { factor = 0.5, mode = 1 }) end`,
      ...proxyOf('function update(_, dt) print(dt * 60) end'),
      steps: 4,
      defold: '0, 1, 0, 1',
    },
    'a time step changes dt, and not how often update comes': {
      script: `${LOAD} function on_message() msg.post("#proxy", "enable") msg.post("#proxy", "set_time_step", { factor = 0, mode = 0 }) end`,
      ...proxyOf('function update(_, dt) print(dt) end'),
      steps: 2,
      defold: '0, 0',
    },
  }));

describe('enabling', () =>
  testRules({
    'a script goes on when its object is disabled': {
      script: `function init() msg.post(".", "disable") end ${saying('a', 'update')}`,
      steps: 1,
      defold: 'a update',
      otherwise: '',
    },
    'so does a sound': {
      script: `function init() sound.play("#sound", nil, function(_, id) print(id) end) msg.post(".", "disable") end`,
      components: embedded('sound', 'sound', 'sound: "/a.wav"'),
      files: { '/a.wav': toneWav(0.1) },
      steps: 12,
      defold: 'hash: [sound_done]',
      otherwise: 'hash: [sound_stopped]',
    },
    "a disabled GUI's script does not update, and still gets messages": {
      script: 'function init() msg.post("#gui", "disable") end',
      ...guiOf(saying('gui', 'update', 'on_message')),
      defold: 'gui on_message',
    },
    'a disabled proxy stops its collection': {
      script: `${LOAD} function on_message() msg.post("#proxy", "enable") msg.post("#proxy", "disable") end`,
      ...proxyOf(saying('inner', 'init', 'update')),
      defold: 'inner init',
    },
    'and those that are loaded further in, until it is enabled again': {
      script: `${ENABLE} function update(self)
        self.frame = (self.frame or 0) + 1
        print(self.frame)
        msg.post("#proxy", self.frame == 1 and "disable" or "enable")
      end`,
      ...nested(saying('deep', 'update')),
      defold: 'deep update, 1, 2, deep update, 3',
      otherwise: '1, deep update, 2, deep update, 3, deep update',
    },
    'loading a proxy twice is only logged': {
      script: 'function init() msg.post("#proxy", "load") msg.post("#proxy", "load") end',
      ...proxyOf(''),
      defold: 'warning',
      otherwise: 'error',
    },
  }));

describe('addresses and messages', () =>
  testRules({
    "a relative id is in the caller's own collection, and nowhere else": {
      script: '',
      objects: 'collection_instances { id: "team" collection: "/team.collection" }',
      files: {
        '/team.collection': instance('member', linked('script', '/b.script')),
        '/b.script': 'function init() print(go.get_id("go"), go.exists("go"), go.exists("/go")) end',
      },
      defold: 'hash: [/team/go] false true',
      otherwise: 'hash: [/go] true true',
    },
    "a spawned object is in the root of its factory's world": {
      script: 'function init() factory.create("#factory") end',
      ...factoryOf('function init() print(go.get_id(), go.get_id("go")) end'),
      defold: 'hash: [/instance0] hash: [/go]',
    },
    'a string that is assigned to a part of a URL becomes a hash': {
      script: `function init()
        local url = msg.url()
        url.path, url.fragment = "/other", "sprite"
        print(url.fragment == hash("sprite"), url == msg.url("/other#sprite"))
        url.fragment = nil
        print(url.fragment, url)
      end`,
      defold: 'true true, nil url: [main:/other]',
      otherwise: 'false true, nil url: [main:/other]',
    },
    'a message is a copy, and comes with its sender': {
      script: `function init() local data = { n = 1 } msg.post("#", "hello", data) data.n = 2 end
        function on_message(_, _, message, sender) print(message.n, sender) end`,
      defold: '1 url: [main:/go#script]',
    },
    'a message with no table comes with an empty one': {
      script: 'function init() msg.post(".", "hello") end function on_message(_, _, message) print(next(message)) end',
      defold: 'nil',
    },
    'a message to a missing object is logged, and one to a missing collection is an error': {
      script: 'function init() msg.post("nobody", "hello") print((pcall(msg.post, "nowhere:/a", "hello"))) end',
      defold: 'false, warning',
      otherwise: 'error',
    },
    'a chain of messages is cut off, and goes on later': {
      script: `function init(self) self.n = 0 msg.post("#", "again") end
        function on_message(self) self.n = self.n + 1 msg.post("#", "again") end
        function update(self) print(self.n >= 10 and self.n < 100) end`,
      steps: 1,
      defold: 'true',
    },
  }));
