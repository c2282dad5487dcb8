import { isRecord, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { ClassInfo } from '@cocos-mcp/project-model/classes';
import { isImage } from '@cocos-mcp/project-model/kinds';
import {
  assetUuidOf,
  isFields,
  type SceneComponent,
  type SceneNode,
  type SceneTree,
  type Value,
} from '@cocos-mcp/project-model/tree';
import { findAsset } from '../lookup/assets';
import { componentLabel } from '../lookup/names';
import { findComponent, findNode } from '../lookup/nodes';
import { parseString, wrongValue } from './parse-scalars';

export interface ReferenceScope {
  project: Project;
  tree: SceneTree;
  /** Where `.` and `..` start. */
  holder: SceneNode;
}

export function parseNode({ tree, holder }: ReferenceScope, input: unknown, label: string): SceneNode {
  const reference = isRecord(input) ? input.node : input;
  if (typeof reference !== 'string' || reference === '')
    throw wrongValue(label, "a node's path or id", input);
  return findNode(tree, reference, holder);
}

/** A node stands for its one component of the class; `{node, component}` chooses among several. */
export function parseComponent(
  scope: ReferenceScope,
  input: unknown,
  info: ClassInfo,
  label: string,
): SceneComponent {
  const { classes } = scope.project;
  const node = parseNode(scope, input, label);
  const chosen =
    isRecord(input) && input.component !== undefined ? parseString(input.component, label) : undefined;
  const candidates = chosen === undefined ? node.components : [findComponent(classes, node, chosen)];
  const [first, ...others] = candidates.filter(
    (component) => classes.isA(component.type, info.id) || info.id === 'cc.Component',
  );
  if (first && others.length === 0) return first;
  const names =
    node.components.map((component) => componentLabel(classes, component)).join(', ') || 'no components';
  if (!first)
    throw new Refusal('INVALID_VALUE', `${label} takes a ${info.name}, and ${node.path} has ${names}.`);
  throw new Refusal(
    'INVALID_VALUE',
    `${label} could mean several of ${names} on ${node.path}.`,
    'Give {"node", "component"}.',
  );
}

/** A file stands for its one sub-asset of the class, as an image does for its sprite frame. */
export function parseAsset(
  project: Project,
  input: unknown,
  info: ClassInfo,
  current: Value,
  label: string,
): Value {
  const reference = isRecord(input) ? (input.asset ?? input.__uuid__ ?? input.uuid) : input;
  if (typeof reference !== 'string') throw wrongValue(label, "an asset's db:// url or uuid", input);
  if (reference === assetUuidOf(current)) return current;
  const asset = findAsset(project, reference);
  const fits = ({ type }: { type: string }): boolean =>
    info.id === 'cc.Asset' || project.classes.isA(type, info.id);
  const [first, ...others] = fits(asset) ? [asset] : asset.subAssets.filter(fits);
  if (first && others.length === 0) {
    // An older file names no expected type, and keeps its form.
    const isBare =
      isFields(current) && current.__uuid__ !== undefined && current.__expectedType__ === undefined;
    return isBare ? { __uuid__: first.uuid } : { __uuid__: first.uuid, __expectedType__: first.type };
  }
  if (first) {
    const urls = [first, ...others].slice(0, 10).map(({ url }) => url);
    throw new Refusal(
      'INVALID_VALUE',
      `${asset.url} holds several of ${info.name}. Name one: ${urls.join(', ')}.`,
    );
  }
  const needsFrame = info.id === 'cc.SpriteFrame' && isImage(asset);
  throw new Refusal(
    'INVALID_VALUE',
    `${label} takes a ${info.name}, and ${asset.url} is ${needsFrame ? 'an image without a sprite frame' : `a ${asset.type}`}.`,
    needsFrame ? 'Set its type to sprite-frame with asset_edit configure.' : undefined,
  );
}
