import { inkedPng } from './defold';
import { embedded, GAME_PROJECT, instance, linked, property } from './defold-text';
import type { Files } from './projects';

const curve = (list: string, key: string, y: number) => `${list} { key: ${key} points { x: 0 y: ${y} t_x: 1 t_y: 0 } }`;

/** A Defold project with a file of each kind that the importer reads. */
export const DEFOLD_SAMPLE: Files = {
  '/game.project': `${GAME_PROJECT}render = /main.renderc\n[project]\ntitle = Sample\n[display]\nwidth = 320\nheight = 180\n[physics]\ngravity_y = -1000\n[input]\ngame_binding = /game.input_bindingc\n`,
  '/main.collection': `name: "world"
instances { id: "hero" prototype: "/hero.go" position { x: 4 y: 30 } component_properties { id: "script" ${property('speed', '3')} } }
collection_instances { id: "level" collection: "/level.collection" }
${instance('hud', linked('gui', '/hud.gui'))}`,
  '/level.collection':
    instance(
      'ground',
      linked('map', '/level.tilemap') +
        embedded(
          'body',
          'collisionobject',
          'collision_shape: "/level.tilemap" type: COLLISION_OBJECT_TYPE_STATIC mask: "hero"',
        ),
      'children: "sign"',
    ) +
    instance(
      'sign',
      embedded('label', 'label', 'text: "Größe\\n日本" font: "/text.font" size { x: 80 y: 20 } pivot: PIVOT_W') +
        embedded('mesh', 'mesh', 'vertices: "/quad.buffer" position_stream: "position"') +
        embedded(
          'model',
          'model',
          'mesh: "/builtins/assets/meshes/cube.dae" material: "/builtins/materials/model.material"',
        ) +
        linked('sparks', '/sparks.particlefx'),
    ),
  '/hero.go':
    linked('script', '/hero.script') +
    embedded('sprite', 'sprite', 'tile_set: "/hero.atlas" default_animation: "run" material: "/glow.material"') +
    embedded(
      'body',
      'collisionobject',
      `type: COLLISION_OBJECT_TYPE_DYNAMIC mass: 1 group: "hero" mask: "ground" locked_rotation: true
embedded_collision_shape { shapes { shape_type: TYPE_BOX index: 0 count: 3 } data: 2 data: 2 data: 10 }`,
    ),
  '/hero.script': 'go.property("speed", 1)\nfunction init(self) particlefx.play("level/sign#sparks") end',
  '/hero.png': inkedPng(4, 4),
  '/hero.atlas': 'animations { id: "run" images { image: "/hero.png" } playback: PLAYBACK_LOOP_FORWARD fps: 12 }',
  // The first tile is solid in its lower half, and the second all over.
  '/tiles.png': inkedPng(16, 8, (x, y) => x >= 8 || y >= 4),
  '/tiles.tilesource': `image: "/tiles.png" tile_width: 8 tile_height: 8 collision: "/tiles.png"
convex_hulls { collision_group: "ground" } convex_hulls { collision_group: "lava" }
animations { id: "both" start_tile: 2 end_tile: 1 }`,
  '/level.tilemap':
    'tile_set: "/tiles.tilesource" layers { id: "main" cell { x: 0 y: 0 tile: 0 } cell { x: 3 y: -1 tile: 1 h_flip: 1 } }',
  '/text.font': 'font: "/builtins/fonts/vera_mo_bd.ttf" size: 20 outline_alpha: 1 outline_width: 2',
  '/pixels.font': 'font: "/pixels.fnt"',
  '/pixels.fnt': `common lineHeight=10 base=8 pages=1
page id=0 file="tiles.png"
char id=65 x=8 y=0 width=8 height=8 xoffset=1 yoffset=0 xadvance=9
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4`,
  '/quad.buffer': '[{ "name": "position", "type": "float32", "count": 3, "data": [0, 0, 0, 1, 0, 0, 0, 1, 0] }]',
  '/glow.material': `tags: "tile" vertex_program: "/builtins/materials/sprite.vp" fragment_program: "/glow.fp"
fragment_constants { name: "tint" type: CONSTANT_TYPE_USER value { x: 1 y: 1 z: 1 w: 1 } }
samplers { name: "texture_sampler" wrap_u: WRAP_MODE_REPEAT filter_mag: FILTER_MODE_MAG_NEAREST }`,
  '/glow.fp': '#version 140\nuniform vec4 tint;\nout vec4 color;\nvoid main() { color = tint * 2; }',
  '/sparks.particlefx': `emitters { id: "red" mode: PLAY_MODE_LOOP duration: 1 type: EMITTER_TYPE_2DCONE
tile_source: "/tiles.tilesource" animation: "both"
${curve('properties', 'EMITTER_KEY_SPAWN_RATE', 20)} ${curve('properties', 'EMITTER_KEY_PARTICLE_LIFE_TIME', 0.5)}
${curve('properties', 'EMITTER_KEY_PARTICLE_RED', 1)} ${curve('properties', 'EMITTER_KEY_PARTICLE_ALPHA', 1)}
modifiers { type: MODIFIER_TYPE_ACCELERATION ${curve('properties', 'MODIFIER_KEY_MAGNITUDE', -50)} }
modifiers { type: MODIFIER_TYPE_VORTEX } }`,
  '/button.gui': `fonts { name: "text" font: "/text.font" }
nodes { type: TYPE_BOX id: "back" size { x: 60 y: 20 } }
nodes { type: TYPE_TEXT id: "label" parent: "back" text: "Button" font: "text" }`,
  '/hud.gui': `script: "/hud.gui_script" textures { name: "hero" texture: "/hero.atlas" }
nodes { type: TYPE_PIE id: "clock" texture: "hero/run" position { x: 20 y: 160 } xanchor: XANCHOR_LEFT }
nodes { type: TYPE_TEMPLATE id: "play" template: "/button.gui" position { x: 160 y: 90 } }
nodes { type: TYPE_TEXT id: "play/label" text: "Play" overridden_fields: 8 template_node_child: true }
layouts { name: "Portrait" nodes { id: "clock" position { x: 50 y: 50 } overridden_fields: 1 } }`,
  '/hud.gui_script': 'function init(self) print(gui.get_text(gui.get_node("play/label"))) end',
  '/game.input_binding':
    'key_trigger { input: KEY_LSHIFT action: "run" } mouse_trigger { input: MOUSE_BUTTON_1 action: "touch" }',
  '/main.render': 'script: "/builtins/render/default.render_script"',
};
