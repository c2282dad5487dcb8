import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { dictionary, projectId, strictObject, text, writeFields } from '../fields';
import { WriteResultSchema } from '../manifest';
import { asset, example, target } from './shared';

const newAsset = Type.String({ description: 'A db://assets url. Missing folders are made.' });
const assets = Type.Unsafe<string | string[]>({
  type: ['string', 'array'],
  items: { type: 'string' },
  minItems: 1,
  description: 'A db:// url or uuid, or a list of them.',
});
const write = { permission: 'asset', effect: 'write', scope: 'asset', output: WriteResultSchema } as const;
const knownTarget = { ...target, expectedRevisions: { [target.asset]: '<revision>' } };

const VALUES =
  'An image takes type (sprite-frame, texture…), wrapModeS, wrapModeT, minfilter, magfilter, mipfilter, trimType, borderTop, borderBottom, borderLeft, borderRight, packable and more; a folder isBundle, bundleName, priority; a model clips:{Run:{take?, from, to, speed, wrapMode, name?}} in seconds, with null to remove one; a .pmtl friction, restitution, rollingFriction, spinningFriction. A .mtl takes effect (unlit, standard, toon, sprite or a url), technique, defines, states (cullMode, depthTest, depthWrite, blend, blendSrc, blendDst…), and the properties of its effect, such as mainColor and mainTexture. An .anim takes duration, sample, speed, wrapMode, tracks:[{node?, component?, property, keys:[[seconds, value, easing?]]}] and events:[{time, func, params?}]; a track replaces the one that drives the same property, and removes it if it has no keys; events replace all. A track {node?, frames: folder, sheet or list} plays pictures at sample a second, and property "materials.0.mainColor" drives a material. A .plist slices an image beside it: image?, grid:[columns,rows] or cell:[w,h], margin, spacing, count, prefix. A .pac takes maxWidth, maxHeight, padding, filterUnused and more. An .effect takes template (sprite, unlit), properties:{amount:0.5, tint:"#ff0000", noise:"texture"} and fragment (GLSL that changes color, given uv). An .animgraph takes variables:{speed:0, grounded:true, jump:"trigger", combo:{integer:0}} and layers:[{name?, weight?, mask?, states:{Idle:clip, Move:{motion:{blend:"speed", motions:[[0,clip],[1,clip]]}, speed?}}, transitions:[{from, to, when?:["speed > 0.1","!grounded","jump"], exitTime?, duration?}]}]; Entry, Exit and Any always exist, and Entry leads to the first state. The order of transitions is their priority, and one that waits for its exitTime holds back later ones. null removes a variable or state; transitions replace those between the same states, or go with remove:true.';

export const assetEdit = [
  defineAction({
    ...write,
    name: 'asset_edit.create',
    summary: 'by extension; none makes a folder',
    details: `A .ts with no content is an empty component, and a script's reply has its type errors. A .json takes content or values. ${VALUES}`,
    input: strictObject({
      projectId,
      asset: newAsset,
      content: text,
      values: Type.Optional(dictionary('As for configure.')),
      ...writeFields,
    }),
    example: {
      ...target,
      asset: 'db://assets/materials/Gold.mtl',
      values: { effect: 'standard', mainColor: '#ffcc00' },
    },
  }),
  defineAction({
    ...write,
    name: 'asset_edit.write',
    summary: 'replace text; returns new script errors',
    details: 'Not for scenes, prefabs or metas. A script needs the script permission.',
    input: strictObject({ projectId, asset, content: Type.String(), ...writeFields }),
    example: {
      ...target,
      asset: 'db://assets/resources/credits.json',
      content: '{"by":"us"}',
      expectedRevisions: { 'db://assets/resources/credits.json': '<revision>' },
    },
  }),
  defineAction({
    ...write,
    name: 'asset_edit.import',
    summary: 'source is a path in the project',
    details:
      'An image becomes a sprite frame unless values give another type. Importing over an asset needs its revision, and keeps its uuid.',
    input: strictObject({
      projectId,
      asset: newAsset,
      source: Type.Optional(Type.String({ description: "A file's path from the project folder." })),
      base64: text,
      values: Type.Optional(dictionary('As for configure.')),
      ...writeFields,
    }),
    example: { ...target, asset: 'db://assets/textures/logo.png', source: 'art/logo.png' },
  }),
  defineAction({
    ...write,
    name: 'asset_edit.copy',
    summary: '',
    details:
      'The copy, and everything in a copied folder, gets a new uuid. References in the copies still lead to the originals. A material of a model is extracted to a .mtl.',
    input: strictObject({ projectId, asset, to: newAsset, ...writeFields }),
    example: { ...target, to: 'db://assets/textures/ruby.png' },
  }),
  defineAction({
    ...write,
    name: 'asset_edit.move',
    summary: 'keeps the uuid; rewrites imports',
    details:
      'Rewrites the imports, load paths and scene names that the move affects; in scripts only with the script permission. Warnings name what it could not follow.',
    input: strictObject({ projectId, asset, to: newAsset, ...writeFields }),
    example: { ...knownTarget, to: 'db://assets/items/gem.png' },
  }),
  defineAction({
    ...write,
    permission: 'delete',
    effect: 'destructive',
    name: 'asset_edit.delete',
    summary: 'asset may be a JSON list; refuses what is used, unless force; dryRun gives the revision',
    details:
      'Takes one asset or a list. A dry run answers whether it can go, and gives the revision for the real call.',
    confirm: 'Ask before deleting: only Git can bring a file back.',
    input: strictObject({
      projectId,
      asset: assets,
      force: Type.Optional(Type.Boolean({ description: 'Delete it even though it has users.' })),
      ...writeFields,
    }),
    example: knownTarget,
  }),
  defineAction({
    ...write,
    name: 'asset_edit.configure',
    summary: 'importer, bundle, material or clip values',
    details: `Takes one asset or a list. A folder stands for each file in it that takes the values, unless they are a folder's own. ${VALUES}`,
    input: strictObject({
      projectId,
      asset: assets,
      values: Type.Optional(dictionary('By name; info shows the current ones.')),
      like: Type.Optional(
        Type.String({ description: 'An asset of the same kind, whose values come first.' }),
      ),
      ...writeFields,
    }),
    example: { ...knownTarget, values: { borderLeft: 8, borderRight: 8 } },
  }),
  defineAction({
    ...write,
    scope: 'project',
    name: 'asset_edit.refresh',
    summary: 'import files that other tools wrote',
    details:
      'Gives a meta to each file that has none, and measures replaced images again. Creator reloads open documents whose files changed. A write that refers to such a file imports it too.',
    input: strictObject({
      projectId,
      asset: Type.Optional(Type.String({ description: 'A file or folder. Default all.' })),
      ...writeFields,
    }),
    example,
  }),
] as const;
