import { lostImages } from './faults';
import { importedFrame, samplerOf, texture } from './image';
import { type Kind, plainKind } from './kind';
import { MARKER, SERIALIZED } from './saved';

const samplerOr =
  (...names: string[]): Kind['keeps'] =>
  (name) =>
    names.includes(name) || Object.hasOwn(texture.settings ?? {}, name);

export const renderTexture: Kind = {
  ...plainKind('render-texture', 'cc.RenderTexture', '1.2.1'),
  extensions: '.rt',
  validate: SERIALIZED.validate,
  import: ({ asset: { type, userData }, name }) => ({
    __type__: type,
    content: { base: samplerOf(userData), w: userData.width, h: userData.height, n: name },
  }),
  needsCreator: true,
  keeps: samplerOr('width', 'height'),
};
export const renderTextureFrame: Kind = {
  ...plainKind('rt-sprite-frame', 'cc.SpriteFrame'),
  import: ({ asset: { userData }, name }) =>
    importedFrame(
      { ...userData, rawWidth: userData.width, rawHeight: userData.height, packable: false },
      name,
    ),
};

export const cubeMap: Kind = {
  ...plainKind('texture-cube', 'cc.TextureCube', '1.0.4'),
  ...MARKER,
  extensions: '.cubemap',
  faults: lostImages('front', 'back', 'left', 'right', 'top', 'bottom'),
  keeps: () => true,
};
export const panorama: Kind = {
  ...plainKind('erp-texture-cube', 'cc.TextureCube', '1.0.10'),
  keeps: samplerOr('faceSize', 'mipBakeMode'),
};
export const cubeFace = plainKind('texture-cube-face', 'cc.ImageAsset');
