import { anyFile, text as plainText } from './data';
import { type Kind, plainKind } from './kind';
import { mentionsOfFiles } from './mentions';
import { hasObjects } from './saved';

/** A hash, and then the version as text. */
const SPINE_SIGNATURE = /^(.{16}|1c.{54})0[4-f]3[2-4]2e3\d2e/;
const ATLAS_HEADER = /^.+\.(png|jpe?g|webp)\n\s*(size|format|filter):/i;

export const spine: Kind = {
  ...plainKind('spine-data', 'sp.SkeletonData', '1.2.7'),
  extensions: '.skel .json',
  claims: (text) => /"skeleton"\s*:/.test(text) && /"bones"\s*:/.test(text),
  recognises: ({ hex = '', json }) => SPINE_SIGNATURE.test(hex) || hasObjects(json, 'skeleton', 'bones'),
  needsCreator: true,
  companions: (stem) => [`${stem}.atlas`, `${stem}.atlas.txt`, `${stem}.txt`],
  refersByPath: true,
};

export const spineAtlas: Kind = {
  ...anyFile,
  extensions: '.atlas',
  recognises: ({ text = '' }) => ATLAS_HEADER.test(text),
  mentions: mentionsOfFiles,
  refersByPath: true,
};
export const spineAtlasText: Kind = { ...plainText, extensions: '.atlas.txt', mentions: mentionsOfFiles };

export const dragonBones: Kind = {
  ...plainKind('dragonbones', 'dragonBones.DragonBonesAsset', '1.0.2'),
  extensions: '.dbbin .json',
  claims: (text) => /"armature"\s*:/.test(text),
  recognises: ({ hex = '', json }) => hex.startsWith('44424454') || hasObjects(json, 'armature'),
};

export const dragonBonesAtlas: Kind = {
  ...plainKind('dragonbones-atlas', 'dragonBones.DragonBonesAtlasAsset', '1.0.2'),
  extensions: '.json',
  claims: (text) => /"SubTexture"\s*:/.test(text),
  recognises: ({ json }) => hasObjects(json, 'SubTexture'),
};
