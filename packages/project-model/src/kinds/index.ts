export { clip } from './animation';
export { spriteSheet } from './atlas';
export { isScene, sceneNamesOf } from './document';
export { builtinEffect, definesIn, type EffectInfo, type EffectProperty, readEffect } from './effect-info';
export { folder, isFolder, RESOURCES_URL } from './folder';
export { compiledFrame, frameOf, isImage, spriteFrame, texture } from './image';
export { pictureHeader, pictureSize, SPRITE_FRAME_ID } from './image-meta';
export type { Asset, Meta, Setting } from './kind';
export { libraryPath } from './library';
export { isModel, modelClip, modelMaterial, modelPrefab } from './model';
export { clipIdOf, type Split, splitsOf, withSplits } from './model-clips';
export { plistText } from './plist';
export { isBufferOf, isGameFormat, validateXml } from './recognise';
export {
  extensionOf,
  holdsSavedData,
  isCode,
  isDocumentAsset,
  isDocumentUrl,
  isScript,
  isSerialized,
  kindNamed,
  kindOf,
  kindOfFile,
  kindsOfFile,
} from './registry';
export { typescript } from './script';
export { readSheet } from './sheet-meta';
