// When Defold's world transforms, parents and deletions take effect, a row for each behaviour of its source.
import { describe } from 'vitest';
import { factoryOf, proxyOf, testRules } from '../../testing/defold-rules';
import { instance, linked } from '../../testing/defold-text';

const MOVE = 'go.set_position(go.get_position() + vmath.vector3(5, 0, 0))';
const WHERE = 'print(go.get_world_position().x)';
const FAMILY =
  instance('parent', '', 'children: "child" position { x: 5 }') + instance('child', '', 'position { x: 1 }');

describe('world transforms', () =>
  testRules({
    'a move shows in the next pass over the scripts': {
      script: ['fixed_update', 'update', 'late_update']
        .map((name) => `function ${name}() ${MOVE} ${WHERE} end`)
        .join(' '),
      steps: 1,
      defold: '0, 5, 10',
      otherwise: '5, 10, 15',
    },
    'messages that were posted together see the same, and their answers see the moves': {
      script: `function init() msg.post("#", "push") msg.post("#", "push") ${MOVE} ${WHERE} end
        function on_message(_, id) ${WHERE} if id == hash("push") then ${MOVE} msg.post("#", "look") end end`,
      defold: '0, 5, 5, 15, 15',
      otherwise: '5, 5, 10, 15, 15',
    },
    'so it is in a loaded collection': {
      script: 'function init() msg.post("#proxy", "load") end function on_message() msg.post("#proxy", "enable") end',
      ...proxyOf(`function init() ${MOVE} ${WHERE} end function update() ${MOVE} ${WHERE} end`),
      steps: 2,
      defold: '0, 5, 10',
      otherwise: '5, 10, 15',
    },
    'the rotation, the scale and local points wait too': {
      script: `function init()
        ${MOVE} go.set_scale(2) go.set_rotation(vmath.quat(0, 0, 1, 0))
        print(go.get_world_scale().x, go.get_world_rotation().w, go.get_world_transform().m03, go.world_to_local_position(vmath.vector3(1, 0, 0), ".").x)
      end`,
      defold: '1 1 0 1',
      otherwise: '2 0 5 2',
    },
    'update_world_transform brings an object and its ancestors up to date, and no others': {
      script: `function init()
        ${MOVE} go.set("parent", "position.x", 20) go.update_world_transform("child")
        print(go.get_world_position("child").x, go.get_world_position("parent").x) ${WHERE}
      end`,
      objects: FAMILY,
      defold: '21 20, 0',
      otherwise: '21 20, 5',
    },
    'a factory spawns where its object is seen, and the spawn is seen there at once': {
      script: `function update() ${MOVE} factory.create("#factory") end`,
      ...factoryOf(`function init() ${MOVE} ${WHERE} end`),
      steps: 2,
      defold: '0, 5',
      otherwise: '10, 15',
    },
  }));

describe('parents', () =>
  testRules({
    'set_parent acts among the messages, which no script gets': {
      script: `function init() msg.post("#", "before") go.set_parent(".", "parent") msg.post("#", "after") print(go.get_parent()) end
        function on_message() print(go.get_parent(), go.get_world_position().x) end`,
      objects: FAMILY,
      defold: 'nil, nil 0, hash: [/parent] 5',
      otherwise: 'hash: [/parent], hash: [/parent] 5, hash: [/parent] 5',
    },
    'so a place that is set after it, and kept, is one in the world': {
      script: `function init() msg.post(".", "set_parent", { parent_id = go.get_id("parent") }) go.set(".", "position.x", 7) end
        function update() print(go.get_position().x) ${WHERE} end`,
      objects: FAMILY,
      steps: 1,
      defold: '2, 7',
      otherwise: '7, 12',
    },
    'a cycle is only logged': {
      script:
        'function init() go.set_parent("parent", "child") end function update() print(go.get_parent("parent")) end',
      objects: FAMILY,
      steps: 1,
      defold: 'nil, warning',
      otherwise: 'error',
    },
    'a missing parent is an error for the function, and for the message the top level': {
      script: `function init()
        print((pcall(go.set_parent, "child", "nobody")))
        msg.post("child", "set_parent", { parent_id = hash("/nobody") })
      end
      function update() print(go.get_parent("child")) end`,
      objects: FAMILY,
      steps: 1,
      defold: 'false, nil, warning',
      otherwise: 'false, error',
    },
  }));

describe('deletions', () =>
  testRules({
    'a child keeps its parent until the frame ends, and then its local position': {
      script: `function init() go.delete("parent") print(go.get_parent("child")) end
        function update() print(go.get_parent("child"), go.get_world_position("child").x) end`,
      objects: FAMILY,
      steps: 1,
      defold: 'hash: [/parent], nil 1',
      otherwise: 'nil, nil 6',
    },
    'a recursive deletion takes the children that the object has at the call': {
      script: `function init() go.set_parent(".", "parent") go.set_parent("child") go.delete("parent", true) end
        function update() print(go.get_parent(), go.exists("child")) end`,
      objects: FAMILY,
      steps: 1,
      defold: 'nil false',
      otherwise: '',
    },
    'every final comes while all the deleted objects are still there': {
      script: 'function init() go.delete("parent") go.delete("last") end',
      objects: FAMILY + instance('last', linked('script', '/b.script')),
      files: { '/b.script': 'function final() print(go.exists("parent")) end' },
      defold: 'true',
      otherwise: 'false',
    },
  }));
