// Writes small UI documents field by field, so that a case says exactly what the file holds.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@test/projects';
import { Project } from '../../src/index';
import { layOut } from '../../src/layout';
import type { DesignResolution } from '../../src/settings';
import type { Pair } from '../../src/space';

const UI_2D = 1 << 25;
export const DEFAULT_LAYER = 1 << 30;
const WHITE_FRAME = { __uuid__: '7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941' };
export const SPRITE = { Sprite: { _spriteFrame: WHITE_FRAME, _sizeMode: 0 } };
export const BUTTON = { ...SPRITE, Button: {} };
export const STRETCH = { Widget: { _alignFlags: 45 } };

export interface NodeCase {
  name: string;
  /** `null` leaves out the UITransform. */
  size?: Pair | null;
  at?: number[];
  anchor?: Pair;
  scale?: number[];
  angle?: number;
  layer?: number;
  active?: boolean;
  /** Saved fields by class. `@Name` refers to a node, and `@Name.Class` to its component. */
  with?: Record<string, Record<string, unknown>>;
  children?: NodeCase[];
}

export function canvas(children: NodeCase[], more: Partial<NodeCase> = {}): NodeCase {
  const Camera = { _projection: 0, _visibility: UI_2D, _near: 0, _far: 2000 };
  return {
    name: 'Canvas',
    size: [1280, 720],
    at: [640, 360],
    with: { Canvas: { _cameraComponent: '@Camera.Camera' }, ...STRETCH },
    children: [{ name: 'Camera', size: null, at: [0, 0, 1000], with: { Camera } }, ...children],
    ...more,
  };
}

function serialize(roots: NodeCase[], isPrefab: boolean): string {
  const elements: Record<string, unknown>[] = [];
  const links = new Map<string, { __id__: number }>();
  const add = (key: string, element: Record<string, unknown>) => {
    const link = { __id__: elements.push(element) - 1 };
    links.set(`@${key}`, link);
    return link;
  };
  const addNode = (spec: NodeCase, _parent: unknown): unknown => {
    const { at: [x, y, z = 0] = [0, 0], size = [100, 100], anchor = [0.5, 0.5], scale = [1, 1] } = spec;
    const half = ((spec.angle ?? 0) * Math.PI) / 360;
    const element = {
      __type__: 'cc.Node',
      _name: spec.name,
      _parent,
      _active: spec.active ?? true,
      _layer: spec.layer ?? UI_2D,
      _lpos: { __type__: 'cc.Vec3', x, y, z },
      _lrot: { __type__: 'cc.Quat', x: 0, y: 0, z: Math.sin(half), w: Math.cos(half) },
      _lscale: { __type__: 'cc.Vec3', x: scale[0], y: scale[1], z: scale[2] ?? 1 },
    };
    const node = add(spec.name, element);
    const UITransform = size && {
      _contentSize: { __type__: 'cc.Size', width: size[0], height: size[1] },
      _anchorPoint: { __type__: 'cc.Vec2', x: anchor[0], y: anchor[1] },
    };
    const _components = Object.entries({ ...(UITransform && { UITransform }), ...spec.with }).map(
      ([type, fields]) =>
        add(`${spec.name}.${type}`, {
          __type__: type === 'Script' ? 'aScriptsClassId' : `cc.${type}`,
          node,
          ...fields,
        }),
    );
    Object.assign(element, {
      _components,
      _children: (spec.children ?? []).map((child) => addNode(child, node)),
    });
    return node;
  };
  if (isPrefab) {
    add('', { __type__: 'cc.Prefab', data: { __id__: 1 } });
    addNode(roots[0], null);
  } else {
    add('', { __type__: 'cc.SceneAsset', scene: { __id__: 1 } });
    const scene = add('', { __type__: 'cc.Scene', _name: 'Case' });
    elements[1]._children = roots.map((root) => addNode(root, scene));
  }
  return JSON.stringify(elements, (_key, value) => links.get(value) ?? value);
}

export class UiProject extends Project {
  private added = 0;

  constructor(design: Partial<DesignResolution> = {}) {
    super(scratchFolder());
    mkdirSync(join(this.root, 'assets'));
    mkdirSync(join(this.root, 'settings/v2/packages'), { recursive: true });
    writeFileSync(this.settings.pathOf('project'), JSON.stringify({ general: { designResolution: design } }));
  }

  /** Gives the new document's url. */
  add(roots: NodeCase[], importer: 'scene' | 'prefab' = 'scene'): string {
    const uuid = randomUUID();
    const name = `Case${this.added++}.${importer}`;
    const file = join(this.root, 'assets', name);
    writeFileSync(file, serialize(roots, importer === 'prefab'));
    writeFileSync(`${file}.meta`, JSON.stringify({ importer, uuid, subMetas: {}, userData: {} }));
    this.refresh();
    return `db://assets/${name}`;
  }

  layOut(url: string, resolution: Pair = [1280, 720]) {
    const asset = this.assets.find(url);
    if (!asset) throw new Error(`No ${url}`);
    return layOut(this, this.documents.tree(this.documents.read(asset)), resolution);
  }
}
