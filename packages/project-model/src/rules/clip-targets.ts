import { posix } from 'node:path';
import { ElementList, listOf } from '../documents/document';
import { attempt, ModelError } from '../errors';
import { jsonAt } from '../json';
import { clip } from '../kinds/animation';
import { memoized } from '../maps';
import type { Problem } from '../problem';
import { isFields, type SceneNode } from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import { isUnseen, mayBeMade, nodeAt } from './node-names';
import { type DocumentInput, oncePerCheck } from './rule';
import { elementsOf } from './saved-elements';

// A clip names its nodes, components and methods, and the engine skips a track or event that leads nowhere.

type Found = Problem<'broken_name'>;

interface Targets {
  name: string;
  tracks: { path: string; component?: string }[];
  events: string[];
}

/** By uuid. A model's clips are only in Creator's import of it. */
const targetsOf = oncePerCheck(({ project }) =>
  memoized((uuid: string): Targets | undefined => {
    const asset = project.assets.byUuid(uuid);
    const elements =
      asset?.importer === clip.importer && asset.path && attempt(() => elementsOf(project, asset));
    if (!elements || elements instanceof ModelError) return undefined;
    const [list, [head]] = [new ElementList(elements), elements];
    const paths = list
      .followAll(head?._tracks)
      .map((track) => list.follow(list.follow(track._binding)?.path)?._paths);
    // Creator 3.2 and earlier saved curves.
    const older = listOf(head?.curves).map((curve) => jsonAt(curve, 'modifiers'));
    const tracks = [...paths, ...older].map((steps) => {
      const parts = list.followAll(steps);
      const component = parts.find((part) => typeof part.component === 'string')?.component as
        | string
        | undefined;
      return { path: parts.flatMap(({ path }) => path ?? []).join('/'), component };
    });
    const events = listOf(head?._events ?? head?.events).flatMap((event) => jsonAt(event, 'func') || []);
    return { name: posix.basename(asset.url), tracks, events: events.map(String) };
  }),
);

export function clipTargets(document: DocumentInput): Found[] {
  const { tree, records } = document;
  const changed = new Set(
    records.flatMap(({ kind, path, subject, instance }) =>
      kind === 'removal' ||
      /^_(clips|defaultClip)$/.test(path[0] ?? '') ||
      (path[0] === '_name' && subject !== instance?.root)
        ? [instance]
        : [],
    ),
  );
  return tree.root.subtree().flatMap((node) => {
    if (node.owner && !changed.has(node.owner)) return [];
    const object = node.component('cc.Animation') ?? node.component('cc.SkeletalAnimation');
    if (!object) return [];
    const clips = new Set(
      [object.fields._clips, object.fields._defaultClip].flat().flatMap((each) => assetUuidOf(each) ?? []),
    );
    const misses = [...clips].flatMap((uuid) => {
      const targets = targetsOf(document)(uuid);
      return targets ? missesOf(document, node, targets) : [];
    });
    const sockets = [object.fields._sockets].flat().flatMap((socket) => {
      const path = isFields(socket) ? String(socket.path ?? '') : '';
      return typeof nodeAt(node, path) === 'string'
        ? `A socket follows ${JSON.stringify(path)}, which is not below this node.`
        : [];
    });
    const found =
      (field: string) =>
      (message: string): Found => ({ kind: 'broken_name', warning: true, object, field, message });
    return [...new Set(misses)].map(found('_clips')).concat(sockets.map(found('_sockets')));
  });
}

function missesOf(document: DocumentInput, root: SceneNode, { name, tracks, events }: Targets): string[] {
  const { project, scripts } = document;
  const isWhole = (node: SceneNode): boolean =>
    !isUnseen(node) && !node.components.some(({ type }) => scripts.isUnread(type));
  const inTracks = tracks.flatMap(({ path, component }) => {
    const node = nodeAt(root, path);
    if (typeof node === 'string')
      return mayBeMade(document, node)
        ? []
        : `${name} animates ${JSON.stringify(path.slice(0, path.indexOf(node) + node.length))}, which is not below this node.`;
    if (!node || component === undefined || !isWhole(node)) return [];
    const ids = project.classes.find(component).map(({ id }) => id);
    const isThere = node.components.some(
      ({ type }) => type === component || ids.some((id) => project.classes.isA(type, id)),
    );
    return isThere
      ? []
      : `${name} animates a ${component} on ${path === '' ? 'this node' : JSON.stringify(path)}, which has none.`;
  });
  const isCalled = (method: string): boolean =>
    root.components.some(({ type }) => scripts.classOf(type)?.script?.methods.includes(method));
  // The engine's own components have methods such as `play` and `destroy` too.
  const lost = isWhole(root)
    ? events.filter((method) => !isCalled(method) && !ENGINE_METHODS.test(method))
    : [];
  return [...inTracks, ...lost.map((method) => `${name} calls ${method}, which no script on this node has.`)];
}

const ENGINE_METHODS =
  /^(play|playOneShot|stop|pause|resume|crossFade|destroy|resetSystem|stopSystem|clear|setAnimation)$/;
