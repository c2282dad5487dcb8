import { posix } from 'node:path';
import { listOf } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { ModelError } from '../errors';
import { type Json, type JsonObject, jsonAt } from '../json';
import { anyFile, text as plainText } from './data';
import { faultsOfImport, NO_WEB_PAGE } from './faults';
import { texture } from './image';
import { type Kind, plainKind, withSourceFile } from './kind';
import { finished, type Import, imported, importNative, partOfImage, reference } from './library';
import { mentionsOfFiles } from './mentions';
import { hasObjects, parseContent } from './saved';

/** A hash, and then the version as text. */
const SPINE_SIGNATURE = /^(.{16}|1c.{54})0[4-f]3[2-4]2e3\d2e/;
const ATLAS_HEADER = /^.+\.(png|jpe?g|webp)\n\s*(size|format|filter):/i;

const ATLAS_PAGE = /^.+\.(png|jpe?g|webp)(?=[ \t]*\r?$)/gim;

function atlasNames(stem: string): string[] {
  return [`${stem}.atlas`, `${stem}.atlas.txt`, `${stem}.txt`];
}

function importSpine(file: Import): Json {
  const { asset, name, extension, text, beside } = file;
  const atlas = atlasNames(name)
    .map((path) => beside(path))
    .find(Boolean);
  if (!atlas) throw new ModelError('ASSET_NOT_FOUND', `${asset.url} needs ${name}.atlas beside it.`);
  // As Spine's runtime does.
  const textureNames = (text(atlas).match(ATLAS_PAGE) ?? []).map((page) => page.trim());
  return imported(file, {
    ...(extension === '.json' ? { _skeletonJson: parseJsonText(text(), asset.url) } : { _native: '.bin' }),
    textures: textureNames.map((page) => reference(partOfImage(file, page, texture.type).uuid)),
    textureNames,
    _atlasText: text(atlas),
  });
}

/** Of a list of named things, or of an object that holds them by name. */
function namesOf(things: Json | undefined): Json[] {
  return Array.isArray(things)
    ? things.map((thing) => jsonAt(thing, 'name') ?? '')
    : Object.keys(things ?? {});
}

function spineContents(content: Uint8Array, url: string): JsonObject {
  if (!/\.json$/i.test(url))
    return { contentUnknown: "Only Spine's runtime reads the names in a binary skeleton." };
  const json = parseContent(content, url);
  const lists = ['animations', 'skins', 'events'].map((key) => [key, namesOf(jsonAt(json, key))]);
  return { version: jsonAt(json, 'skeleton', 'spine'), ...Object.fromEntries(lists) };
}

function dragonBonesContents(content: Uint8Array, url: string): JsonObject {
  const bytes = Buffer.from(content);
  // A binary file starts with its names, as JSON of a stated length.
  const isBinary = bytes.length > 12 && bytes.toString('latin1', 0, 4) === 'DBDT';
  const json = parseContent(isBinary ? bytes.subarray(12, 12 + bytes.readUInt32LE(8)) : bytes, url);
  const armatures = listOf(jsonAt(json, 'armature')).map((armature) => {
    const skins = namesOf(jsonAt(armature, 'skin')).filter(Boolean);
    const held = { animations: namesOf(jsonAt(armature, 'animation')), ...(skins.length > 0 && { skins }) };
    return [jsonAt(armature, 'name'), held];
  });
  return { armatures: Object.fromEntries(armatures) };
}

export const spine: Kind = {
  ...plainKind('spine-data', 'sp.SkeletonData', '1.2.7'),
  extensions: '.skel .json',
  claims: (text) => /"skeleton"\s*:/.test(text) && /"bones"\s*:/.test(text),
  recognises: ({ hex = '', json }) => SPINE_SIGNATURE.test(hex) || hasObjects(json, 'skeleton', 'bones'),
  needs: (_content, url) => atlasNames(posix.parse(url).name),
  // Once it is imported, a person may choose another atlas in the Inspector.
  reimport: (meta, _content, url, atlasUuid) =>
    meta.imported
      ? meta
      : finished(meta, { atlasUuid, ...meta.userData }, /\.json$/i.test(url) ? ['.json'] : ['.bin', '.json']),
  contents: spineContents,
  import: importSpine,
  signature: NO_WEB_PAGE,
  faults: faultsOfImport(importSpine),
  companions: atlasNames,
  refersByPath: true,
};

export const spineAtlas: Kind = {
  ...anyFile,
  extensions: '.atlas',
  recognises: ({ text = '' }) => ATLAS_HEADER.test(text),
  mentions: mentionsOfFiles,
  refersByPath: true,
};
export const spineAtlasText: Kind = {
  ...plainText,
  extensions: '.atlas.txt',
  mentions: mentionsOfFiles,
  refersByPath: true,
};

export const dragonBones: Kind = {
  ...plainKind('dragonbones', 'dragonBones.DragonBonesAsset', '1.0.2'),
  extensions: '.dbbin .json',
  libraryFiles: (file) => [...new Set(withSourceFile(file))],
  contents: dragonBonesContents,
  faults: faultsOfImport(
    ({ asset, extension, text }) => extension === '.json' && parseJsonText(text(), asset.url),
  ),
  import: (file) =>
    file.extension === '.json' ? imported(file, { _dragonBonesJson: file.text() }) : importNative(file),
  claims: (text) => /"armature"\s*:/.test(text),
  recognises: ({ hex = '', json }) => hex.startsWith('44424454') || hasObjects(json, 'armature'),
};

function importDragonBonesAtlas(file: Import): Json {
  const data = parseJsonText(file.text(), file.asset.url);
  const page = String(jsonAt(data, 'imagePath'));
  return imported(file, {
    _atlasJson: file.text(),
    _atlasJsonData: data,
    _texture: reference(partOfImage(file, page, texture.type).uuid),
  });
}

export const dragonBonesAtlas: Kind = {
  ...plainKind('dragonbones-atlas', 'dragonBones.DragonBonesAtlasAsset', '1.0.2'),
  extensions: '.json',
  import: importDragonBonesAtlas,
  contents: (content, url) => ({ frames: namesOf(jsonAt(parseContent(content, url), 'SubTexture')) }),
  faults: faultsOfImport(importDragonBonesAtlas),
  claims: (text) => /"SubTexture"\s*:/.test(text),
  recognises: ({ json }) => hasObjects(json, 'SubTexture'),
  refersByPath: true,
};
