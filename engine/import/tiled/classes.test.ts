import { expect, test } from 'vitest';
import { expectSurvivesDamage, importFiles } from '../../testing/imports';

const member = (name, type, value, propertyType?) => ({ name, type, value, propertyType });
const PROJECT = {
  folders: ['maps'],
  propertyTypes: [
    { name: 'Stats', type: 'class', members: [member('hp', 'int', 10), member('speed', 'float', 1.5)] },
    { name: 'Mood', type: 'enum', values: ['calm', 'angry'] },
    {
      name: 'Enemy',
      type: 'class',
      members: [
        member('mood', 'string', 'calm', 'Mood'),
        member('stats', 'class', { hp: 20 }, 'Stats'),
        member('boss', 'bool', false),
      ],
    },
  ],
};
const stats = (name, inner) =>
  `<property name="${name}" type="class" propertytype="Stats"><properties>${inner}</properties></property>`;
const MAP = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="things">
  <object id="1" name="plain" type="Enemy" x="0" y="0"><point/></object>
  <object id="2" name="quick" type="Enemy" x="0" y="0"><properties><property name="boss" type="bool" value="true"/>
    ${stats('stats', '<property name="speed" type="float" value="4"/>')}${stats('pet', '')}</properties><point/></object>
</objectgroup></map>`;
const FILES = { '/game/game.tiled-project': PROJECT, '/game/maps/a.tmx': MAP, '/game/other/a.tmx': MAP };

async function propertiesIn(files, path) {
  const { json, mainScene, problems, converted } = await importFiles(files, path);
  expect(problems).toEqual([]);
  const of = (id) =>
    json(mainScene)
      .objects.find((each) => each.id === id)
      .components.find(({ type }) => type === 'metadata').values;
  return { plain: of('plain'), quick: of('quick'), inputs: [...converted[0].inputs.keys()] };
}

test("objects get their classes' defaults from the project that has the map, which an update then follows", async () => {
  expect(await propertiesIn(FILES, '/game/maps/a.tmx')).toEqual({
    plain: { mood: 'calm', stats: { hp: 20, speed: 1.5 }, boss: false },
    quick: { mood: 'calm', stats: { hp: 20, speed: 4 }, boss: true, pet: { hp: 10, speed: 1.5 } },
    inputs: ['/game/maps/a.tmx', '/game/game.tiled-project'],
  });
  expect((await propertiesIn(FILES, '/game/other/a.tmx')).quick).toEqual({ boss: true, stats: { speed: 4 }, pet: {} });
});

test('a class that holds itself is refused by name', async () => {
  const propertyTypes = [{ name: 'Enemy', type: 'class', members: [member('twin', 'class', {}, 'Enemy')] }];
  const { problems } = await importFiles(
    { ...FILES, '/game/game.tiled-project': { propertyTypes } },
    '/game/maps/a.tmx',
  );
  expect(problems[0].message).toContain('The class "Enemy" holds itself');
});

test('damage to the project gives a named error or a sound map', () =>
  expectSurvivesDamage(FILES, '/game/maps/a.tmx', '/game/game.tiled-project'));
