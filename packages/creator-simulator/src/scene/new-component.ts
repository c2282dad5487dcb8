import { type Bag, valueAt } from '../bag';
import { DELAY, later } from '../editor/clock';
import { isOn } from '../editor/switches';
import type { Library } from './load';
import { copyData, type LiveComponent, type LiveNode, vec3 } from './objects';
import { componentOn } from './ui-geometry';

type Triple = [number, number, number];

const UI_LAYERS = (1 << 23) | (1 << 25);
const PRIMITIVES = '1263d74c-8167-4928-91a6-4e2672411f47';
/** By sub-asset id. All are centred on their origin. */
const PRIMITIVE_SIZES: Record<string, Triple | undefined> = {
  a804a: [1, 1, 1],
  '17020': [1, 1, 1],
  '38fd2': [1, 1, 1],
  '801ec': [1, 2, 1],
  '8abdc': [1, 2, 1],
  '40ece': [1, 0.2, 1],
  '2e76e': [10, 0, 10],
  fc873: [1, 1, 0],
};

const vec2 = (x: number, y: number): Bag => ({ __type__: 'cc.Vec2', x, y });

function meshBox(mesh: unknown, library: Library): { size: Triple; centre: Triple } | undefined {
  const uuid = String(valueAt(mesh, ['__uuid__']));
  const [file, id = ''] = uuid.split('@');
  const primitive = file === PRIMITIVES ? PRIMITIVE_SIZES[id] : undefined;
  if (primitive) return { size: primitive, centre: [0, 0, 0] };
  const text = library(uuid);
  if (!text) return undefined;
  const { minPosition: low, maxPosition: high } = JSON.parse(text)._struct;
  const size = [...'xyz'].map((axis) => high[axis] - low[axis]) as Triple;
  return { size, centre: [...'xyz'].map((axis) => (high[axis] + low[axis]) / 2) as Triple };
}

function solidFields(type: string, node: LiveNode, library: Library): Bag | undefined {
  const mesh = componentOn(node, 'cc.MeshRenderer')?._mesh ?? null;
  if (type === 'cc.MeshCollider') return { _mesh: mesh };
  if (type === 'cc.TerrainCollider') return { _terrain: componentOn(node, 'cc.Terrain')?.__asset ?? null };
  const box = type.endsWith('Collider') ? meshBox(mesh, library) : undefined;
  if (!box) return undefined;
  const [x, y, z] = box.size;
  const round = { _radius: Math.max(x, z) / 2, ...(y > 0 && { _height: y }) };
  const shapes: Record<string, Bag | undefined> = {
    'cc.BoxCollider': { _size: vec3(x || 0.001, y || 0.001, z || 0.001) },
    'cc.SphereCollider': { _radius: Math.max(x, y, z) / 2 },
    'cc.ConeCollider': round,
    'cc.CylinderCollider': round,
    'cc.CapsuleCollider': { _radius: round._radius, _cylinderHeight: Math.max(0, y - Math.max(x, z)) },
  };
  return shapes[type] && { ...shapes[type], _center: vec3(...box.centre) };
}

function flatFields(type: string, node: LiveNode): Bag | undefined {
  const transform = componentOn(node, 'cc.UITransform');
  if (!transform) return undefined;
  const { width, height } = transform._contentSize as { width: number; height: number };
  const anchor = transform._anchorPoint as { x: number; y: number };
  const at = (x: number, y: number): Bag => vec2((x - anchor.x) * width, (y - anchor.y) * height);
  if (type === 'cc.BoxCollider2D' && width && height)
    return { _size: transform._contentSize, _offset: at(0.5, 0.5) };
  if (type === 'cc.CircleCollider2D' && (width || height)) return { _radius: Math.max(width, height) / 2 };
  if (type === 'cc.PolygonCollider2D' && isOn('polygonIsTraced'))
    return { _points: [at(0, 0), at(0, 1), at(1, 1), at(1, 0)] };
  return undefined;
}

/** What the editor does to a component that `create-component` has added. */
export function adjustNewComponent(component: LiveComponent, library: Library): void {
  const { __type__: type, node } = component;
  const fields =
    type === 'cc.Camera'
      ? { _visibility: UI_LAYERS, _projection: 0, _near: 0, _clearFlags: 6 }
      : (flatFields(type, node) ?? (node._prefab ? undefined : solidFields(type, node, library)));
  const adjust = (): void => void Object.assign(component, copyData(fields));
  // An outline is known only once the picture has been read. The rectangle stands in for it.
  if (fields && '_points' in fields && componentOn(node, 'cc.Sprite')?._spriteFrame)
    later(DELAY.import, adjust);
  else adjust();
}
