import { type Bag, isBag } from '../bag';
import { classes, type Member } from './classes';
import {
  destroyed,
  isInstanceRoot,
  isLive,
  isPart,
  type LiveComponent,
  type LiveNode,
  type LiveObject,
  origins,
  visibleChildren,
} from './objects';
import { blankElement, getProperty } from './properties';

/** What a dump needs to know of the document around a node. */
export interface DumpContext {
  /** The prefab being edited, if any. */
  prefabUuid: string | undefined;
  hasAsset(uuid: string): boolean;
}

const MAX_DEPTH = 8;
const PRIMITIVES: Record<string, string> = {
  number: 'Number',
  integer: 'Integer',
  string: 'String',
  boolean: 'Boolean',
  enum: 'Enum',
  bitmask: 'BitMask',
};

function typeOf(value: unknown, declared: string): string | undefined {
  if (isLive(value) && (!isPart(value) || declared === 'any')) return value.__type__;
  if (declared !== 'any') return declared;
  if (isBag(value))
    return typeof value.__uuid__ === 'string' ? String(value.__expectedType__ ?? 'cc.Asset') : 'Object';
  return value === null || value === undefined ? undefined : typeof value;
}

function dumpValue(value: unknown, member: Member, depth: number): Bag {
  const flags = { readonly: Boolean(member.readonly), visible: !member.hidden };
  if (member.array || Array.isArray(value)) {
    const element = { ...member, array: false };
    const elementTypeData = dumpValue(depth < MAX_DEPTH ? blankElement(member) : null, element, depth + 1);
    const items = Array.isArray(value)
      ? Array.from(value, (item) => dumpValue(item, element, depth + 1))
      : [];
    const { type, extends: bases } = elementTypeData;
    return { value: items, default: [], type, ...flags, isArray: true, elementTypeData, extends: bases };
  }
  const type = typeOf(value, member.type);
  if (type === undefined) return { value: null, default: null, type: 'Unknown', ...flags };
  const shape = classes.get(type);
  if (!shape) {
    const list = classes.enumList(member);
    const choices = list && { [type === 'bitmask' ? 'bitmaskList' : 'enumList']: list };
    const plain = isLive(value) || (isBag(value) && !('__uuid__' in value)) ? {} : (value ?? null);
    return {
      value: plain,
      default: member.default,
      type: PRIMITIVES[type] ?? type,
      ...flags,
      ...choices,
      extends: [],
    };
  }
  const described = { type: shape.name, ...flags, extends: classes.baseNames(type) };
  if (['node', 'component', 'asset'].includes(shape.kind) && (isBag(value) || !value)) {
    const uuid = isPart(value) ? (destroyed.has(value) ? '' : value._id) : isBag(value) ? value.__uuid__ : '';
    return { value: { uuid }, ...described };
  }
  if (!isLive(value) || depth > MAX_DEPTH)
    return { value: isBag(value) ? null : (value ?? null), ...described };
  const { __type__, ...numbers } = value;
  return { value: shape.kind === 'value' ? numbers : dumpMembers(value, depth + 1), ...described };
}

function dumpMembers(owner: LiveObject, depth: number): Record<string, Bag> {
  const shape = classes.get(owner.__type__);
  const members: Record<string, Bag> = {};
  for (const [name, field] of Object.entries(shape?.fields ?? {})) {
    if (shape?.props[name] || name === '__editorExtras__') continue;
    // A backing field carries no type attribute, so an empty one is of unknown type.
    const type = owner[name] === null && name !== 'node' ? 'any' : field.type;
    members[name] = { name, ...dumpValue(owner[name], { ...field, type, hidden: true }, depth) };
  }
  for (const [name, property] of Object.entries(shape?.props ?? {})) {
    if (property.hidden && !property.field) continue;
    members[name] = { name, ...dumpValue(getProperty(owner, name), property, depth) };
  }
  return members;
}

function plain(value: unknown, type: string, hidden: boolean = false): Bag {
  return dumpValue(value, { type, hidden }, 0);
}

export function componentType(component: LiveComponent): string {
  return classes.get(component.__type__)?.name ?? 'cc.MissingScript';
}

function componentBases(component: LiveComponent): string[] {
  return classes.baseNames(classes.get(component.__type__) ? component.__type__ : 'cc.MissingScript');
}

export function dumpComponent(component: LiveComponent): Bag {
  const shape = classes.get(component.__type__);
  const type = componentType(component);
  const source = shape ? component : { ...component, __type__: type };
  const { name: _name, enabled: _enabled, ...members } = dumpMembers(source, 0);
  const script = dumpValue(
    { __uuid__: shape?.script?.uuid ?? '' },
    { type: 'cc.Script', readonly: true, hidden: !shape?.script?.uuid },
    0,
  );
  const host = origins.get(component.node);
  return {
    value: {
      uuid: plain(component._id, 'string', true),
      name: plain(component._name || `${component.node._name}<${type.replace(/^.*\./, '')}>`, 'string', true),
      enabled: plain(component._enabled, 'boolean', true),
      __scriptAsset: { name: '__scriptAsset', ...script },
      ...members,
    },
    type,
    readonly: false,
    visible: true,
    cid: shape?.id ?? type,
    editor: { inspector: '', icon: '', help: '', _showTick: true },
    extends: componentBases(component),
    ...(host && !origins.has(component) && { mountedRoot: host.root._id }),
  };
}

function assetUuidOf(node: LiveNode, context: DumpContext): string {
  if (!node._prefab || node.__type__ === 'cc.Scene') return '';
  return String((origins.has(node) ? node._prefab.asset?.__uuid__ : context.prefabUuid) ?? '');
}

function prefabState(node: LiveNode, context: DumpContext): Bag {
  const assetUuid = assetUuidOf(node, context);
  const isRoot = Boolean(node._prefab?.instance) || (node._prefab?.root === node && assetUuid !== '');
  const outermost = isInstanceRoot(node);
  const hostOrigin = node._parent && origins.get(node._parent);
  let state = isRoot ? 2 : 1;
  if (!assetUuid) state = 0;
  else if (!context.hasAsset(assetUuid)) state = 3;
  return {
    state,
    isUnwrappable: outermost,
    isRevertable: outermost && state === 2,
    isApplicable: outermost && state === 2,
    isAddedChild: Boolean(hostOrigin && hostOrigin.root !== origins.get(node)?.root),
    isNested: Boolean(node._prefab?.instance && (!outermost || context.prefabUuid)),
    assetUuid,
  };
}

export function dumpNode(node: LiveNode, context: DumpContext): Bag {
  const common = {
    active: plain(node._active, 'boolean'),
    locked: plain(false, 'boolean'),
    name: plain(node._name, 'string'),
    uuid: plain(node._id, 'string'),
    children: visibleChildren(node).map((child) => plain(child, 'cc.Node')),
    __type__: node.__type__,
  };
  if (node.__type__ === 'cc.Scene') {
    const globals = isLive(node._globals) ? dumpMembers(node._globals, 0) : {};
    const autoReleaseAssets = plain(node.autoReleaseAssets, 'boolean');
    return { ...common, parent: '', isScene: true, autoReleaseAssets, _globals: globals };
  }
  const uuid = assetUuidOf(node, context);
  const instance = node._prefab?.instance;
  return {
    ...common,
    position: plain(node._lpos, 'cc.Vec3'),
    rotation: plain(node._euler, 'cc.Vec3'),
    scale: plain(node._lscale, 'cc.Vec3'),
    mobility: dumpValue(node._mobility, { type: 'enum', enum: 'MobilityMode', default: 0 }, 0),
    layer: dumpValue(node._layer, { type: 'enum', enum: 'Layers.Enum', default: 1 << 30 }, 0),
    parent: plain(node._parent, 'cc.Node'),
    __comps__: node._components.map(dumpComponent),
    ...(uuid && {
      __prefab__: {
        uuid,
        fileId: node._prefab?.fileId,
        rootUuid: node._prefab?.root?._id,
        sync: true,
        prefabStateInfo: prefabState(node, context),
        ...(instance && { instance: plain(instance, 'cc.PrefabInstance') }),
      },
    }),
  };
}

export function dumpTree(node: LiveNode, context: DumpContext, path: string = ''): Bag {
  return {
    name: node._name,
    active: node._active,
    locked: false,
    type: node.__type__,
    uuid: node._id,
    children: visibleChildren(node).map((child) =>
      dumpTree(child, context, path ? `${path}/${child._name}` : child._name),
    ),
    prefab: prefabState(node, context),
    parent: node._parent?._id ?? '',
    path: path || '/',
    isScene: node.__type__ === 'cc.Scene',
    readonly: false,
    components: node._components.map((component) => ({
      isCustom: Boolean(classes.get(component.__type__)?.script?.uuid),
      type: componentType(component),
      value: component._id,
      extends: componentBases(component),
    })),
  };
}
