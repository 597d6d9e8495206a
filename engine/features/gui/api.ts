// What other features may import from this one.
export { GUI_ARRANGER, GUI_SKINS, type GuiScope, type Part, type Skin } from './extensions';
export { CAPTION_FIELDS, captionFieldsCalled, PIVOTS } from './fields';
export { GUI_TYPE_NAME, IN_GUI } from './names';
export {
  cloneTree,
  deleteNode,
  extraOf,
  type Gui,
  type GuiNode,
  type GuiState,
  guisIn,
  isActive,
  lineageOf,
  nextSerial,
  nodeAt,
  treeOf,
} from './nodes';
export { fitToPicture } from './pictures';
export { adjustingOf, boxOf, fromScreen, layerOf, placeNode, type ScreenAdjustment } from './placement';
export { type GuiCall, guiFunction, nodeFunction, nodeOf } from './script-api/calls';
