import { numberInMap } from '@diorama/engine/features/tilemap/map';
import './tilemap.css';
import { isJsonArray, isJsonObject, type Json } from '@diorama/engine/base/json';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { fileNameOf, folderOf, hasSuffix, IMAGE_SUFFIXES, stemOf } from '@diorama/engine/base/paths';
import { hasErrors } from '@diorama/engine/base/problem';
import { soundValues, validateValues } from '@diorama/engine/document/checks/validation';
import type { Command } from '@diorama/engine/document/commands/command';
import { formatDocument } from '@diorama/engine/document/io/project-file';
import { freeName } from '@diorama/engine/document/model/ids';
import { liveData } from '@diorama/engine/document/schema/field-values';
import { tileOf } from '@diorama/engine/features/tilemap/cell';
import { setsOf, type UsedSet } from '@diorama/engine/features/tilemap/map';
import { firstNumberOfNextSet, type TileMapData, tileMapType } from '@diorama/engine/features/tilemap/schema';
import { cellsIn, rangeBetween, stampOf } from '@diorama/engine/features/tilemap/strokes';
import { terrainsOf } from '@diorama/engine/features/tilemap/terrain';
import { TILE_SET_SUFFIX } from '@diorama/engine/features/tilemap/tile-set';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { ActionButton } from '../../core/ActionButton';
import { useEditor, useFileChanges } from '../../core/context';
import type { Editor } from '../../core/editor';
import { openFile } from '../../core/navigation';
import { useImages } from '../../core/pictures';
import { type Item, targetOf } from '../../core/selection';
import { Thumbnail } from '../../core/Thumbnail';
import { Select } from '../../fields/simple-widgets';
import { Button, IconButton } from '../../ui/controls';
import { anchorOf } from '../../ui/menu';
import { openPicker } from '../../ui/picker';
import { STAMP_ACTIONS, TILE_TOOLS } from './actions';
import { chooseStamp, layerIndexIn, usePainting } from './painting';
import { type BoardDrag, markChosen, type Spot, TileBoard } from './TileBoard';
import { boardOf, imagesOf } from './tile-pictures';

/** CSS pixels. */
const PALETTE_WIDTH = 288;

/** Offers the project's tile sets, and its pictures, from which a new set is made in the same step. */
function chooseTileSet(editor: Editor, item: Item, data: TileMapData, event: MouseEvent): void {
  const paths = [...editor.project.files.keys()].sort();
  const add = (tileSet: string, before: Command[] = []): boolean => {
    const first = firstNumberOfNextSet(data.tileSets);
    const value = [
      ...((item.component?.values.tileSets ?? []) as Json[]),
      first === 1 ? { tileSet } : { tileSet, first },
    ];
    return editor.edit('Add tile set', [...before, { op: 'set', ...targetOf(item), field: 'tileSets', value }]).ok;
  };
  const addFrom = (image: string): void => {
    const pathOf = (name: string): string => `${folderOf(image)}${name}${TILE_SET_SUFFIX}`;
    const file = pathOf(freeName(stemOf(image), (name) => editor.project.files.has(pathOf(name))));
    if (add(file, [{ op: 'createFile', file, text: formatDocument({ image }) }])) openFile(editor, file);
  };
  const items = [
    ...paths
      .filter((path) => hasSuffix(path, [TILE_SET_SUFFIX]) && !data.tileSets.some(({ tileSet }) => tileSet === path))
      .map((path) => ({
        label: fileNameOf(path),
        detail: folderOf(path),
        icon: 'layout-grid',
        group: 'Tile sets',
        run: () => add(path),
      })),
    ...paths
      .filter((path) => hasSuffix(path, IMAGE_SUFFIXES))
      .map((path) => ({
        label: fileNameOf(path),
        detail: folderOf(path),
        icon: <Thumbnail editor={editor} path={path} size={16} />,
        group: 'New tile set from a picture',
        run: () => addFrom(path),
      })),
  ];
  const empty = 'The project has no pictures yet. Drop a sheet of tiles on Assets.';
  openPicker({ anchor: anchorOf(event.currentTarget), placeholder: 'Choose tiles', empty, items });
}

function Palette({ used: { set, path }, sets }: { used: UsedSet; sets: UsedSet[] }): ReactNode {
  const editor = useEditor();
  const pictures = useImages(imagesOf(set));
  const stamp = usePainting((state) => (state.terrain === undefined ? state.stamp : undefined));
  if (!pictures) return null;
  const board = boardOf(set, pictures);
  if (board.tiles.length === 0)
    return <p className="faint">{fileNameOf(path)} has no tiles. Give it a picture that can be read.</p>;
  const width = clamp(Math.floor(PALETTE_WIDTH / board.columns), 16, 48);
  const size: Vec2 = [width, Math.round((width * set.tileSize[1]) / set.tileSize[0])];
  const inStamp = new Set(stamp?.cells.map(({ cell }) => tileOf(cell)));
  /** 0 for a tile that the map has no number for, which Problems offers to mend. */
  const numberOf = (tile: number): number => numberInMap(sets, path, tile) ?? 0;
  const chosen = new Set(
    board.tiles.flatMap(({ tile }) => (numberOf(tile) > 0 && inStamp.has(numberOf(tile)) ? tile : [])),
  );
  const press = (from: Spot): BoardDrag => ({
    move(to) {
      const range = rangeBetween([from.column, from.row], [to.column, to.row]);
      const cells = cellsIn(range).flatMap(([x, y]) => {
        const picture = board.tiles[y * board.columns + x];
        const cell = picture ? numberOf(picture.tile) : 0;
        return cell > 0 ? { x: x - range.minX, y: range.maxY - y, cell } : [];
      });
      if (cells.length > 0)
        chooseStamp(editor, { width: range.maxX - range.minX + 1, height: range.maxY - range.minY + 1, cells });
    },
  });
  return (
    <div className="tile-palette">
      <TileBoard
        label={`Tiles of ${fileNameOf(path)}`}
        board={board}
        pictures={pictures}
        size={size}
        decorate={(context, { tile }) => chosen.has(tile) && markChosen(context, size)}
        onPress={press}
        current={[...chosen][0]}
        onStep={({ tile }) => numberOf(tile) > 0 && chooseStamp(editor, stampOf(numberOf(tile)))}
      />
    </div>
  );
}

const takesTiles = ({ object }: Item): boolean =>
  object.components.some(
    ({ values: { shapes } }) =>
      isJsonArray(shapes) && shapes.some((shape) => isJsonObject(shape) && shape.type === 'tiles'),
  );

/** The tools and the palette, above a tile map's fields. */
export function PaletteSection({ item }: { item: Item }): ReactNode {
  const editor = useEditor();
  useFileChanges();
  const [layer, terrain] = [usePainting((state) => state.layer), usePainting((state) => state.terrain)];
  // The buttons show these.
  usePainting((state) => `${state.tool} ${state.isRandom}`);
  const [shownPath, setShownPath] = useState('');
  const values = item.component?.values ?? {};
  if (hasErrors(validateValues(tileMapType.storedFields, values))) return null;
  const data = liveData(tileMapType.fields, values) as TileMapData;
  const files = data.tileSets.flatMap(({ tileSet }) => {
    const stored = soundValues(editor.project, tileSet);
    return stored ? [[tileSet, stored] as const] : [];
  });
  const sets = setsOf({ data: Object.fromEntries(files) }, data);
  const shown = sets.find(({ path }) => path === shownPath) ?? sets.at(0);
  const choose = (event: MouseEvent): void => chooseTileSet(editor, item, data, event);
  if (!shown) {
    return (
      <div className="card-section">
        <p className="faint">A map paints with the tiles of a tile set.</p>
        <Button look="primary" icon="layout-grid" onClick={choose}>
          Choose tiles
        </Button>
      </div>
    );
  }
  const body = { type: 'collisionObject', bodyType: 'static', shapes: [{ type: 'tiles' }] };
  const hasSolids = sets.some(({ set }) => set.tiles.some(({ solid, shapes }) => solid || shapes.length > 0));
  return (
    <div className="card-section">
      <div className="tile-row">
        {TILE_TOOLS.map(({ id }) => (
          <ActionButton key={id} id={id} />
        ))}
      </div>
      <div className="tile-row">
        {STAMP_ACTIONS.map(({ id }) => (
          <ActionButton key={id} id={id} />
        ))}
      </div>
      <div className="tile-row">
        <Select
          label="Layer to paint on"
          value={data.layers[layerIndexIn(data, layer)]?.id ?? 'none'}
          options={[...new Set(data.layers.map(({ id }) => id))].reverse()}
          nameOf={(id) => `Layer: ${id}`}
          onChange={(id) => usePainting.setState({ layer: id })}
        />
        <Select
          label="Tile set to show"
          value={shown.path}
          options={[...new Set(sets.map(({ path }) => path))]}
          nameOf={stemOf}
          onChange={setShownPath}
        />
        <IconButton
          small
          icon="pencil"
          label={`Edit ${fileNameOf(shown.path)}`}
          onClick={() => openFile(editor, shown.path)}
        />
        <IconButton small icon="plus" label="Add a tile set" onClick={choose} />
      </div>
      <div className="tile-row tile-terrains">
        {Array.from(terrainsOf(sets), ([name, tiles]) => (
          <Button
            key={name}
            icon="mountain"
            aria-pressed={terrain === name}
            title={`Paint ${name}, with its edges fitted`}
            onClick={() => chooseStamp(editor, stampOf(tiles[0].tile), name)}
          >
            {name}
          </Button>
        ))}
      </div>
      <Palette used={shown} sets={sets} />
      {hasSolids && !takesTiles(item) && (
        <Button
          icon="shapes"
          onClick={() =>
            editor.edit('Make solid', [{ op: 'addComponent', object: targetOf(item).object, value: body }])
          }
        >
          Make its solid tiles collide
        </Button>
      )}
    </div>
  );
}
