import type { Project } from '@cocos-mcp/project-model';

/** A value to give to a property, and what the engine's getter should then return, in the form of `plain`. */
export interface Sample {
  path: string[];
  input: unknown;
  expected: unknown;
}

export const VECTORS = {
  'cc.Vec2': { x: 0.25, y: 0.75 },
  'cc.Vec3': { x: 0.25, y: 0.75, z: 2 },
  'cc.Vec4': { x: 0.25, y: 0.75, z: 2, w: 3 },
  'cc.Size': { width: 33, height: 44 },
  'cc.Rect': { x: 0.25, y: 0.125, width: 0.5, height: 0.75 },
  'cc.Color': { r: 10, g: 20, b: 30, a: 255 },
};
const ASSETS = {
  'cc.SpriteFrame': 'db://assets/textures/coin.png/spriteFrame',
  'cc.Texture2D': 'db://assets/textures/grass.png/texture',
  'cc.Material': 'db://internal/default_materials/default-particle-material.mtl',
  'cc.Mesh': '1263d74c-8167-4928-91a6-4e2672411f47@a804a',
};
/** Values that count only together with another. */
const COMPANIONS = {
  'cc.DistanceJoint2D.maxLength': { autoCalcDistance: false },
  'cc.RelativeJoint2D.linearOffset': { autoCalcOffset: false },
  'cc.RelativeJoint2D.angularOffset': { autoCalcOffset: false },
  'cc.SliderJoint2D.angle': { autoCalcAngle: false },
  'cc.SpringJoint2D.distance': { autoCalcDistance: false },
};
/** The components of the node `Other`, for references. */
export const REFERRED = ['cc.Sprite', 'cc.RigidBody', 'cc.RigidBody2D', 'cc.Camera', 'cc.ScrollBar'];

/** An engine value as data. */
export function plain(value) {
  if (typeof value === 'number') return Number(value.toPrecision(6));
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return Array.from(value, plain);
  if (value._uuid) return value._uuid;
  if (value.node || value.children) return (value.node ?? value).name;
  const shape = ['cc.Color', 'cc.Rect', 'cc.Size', 'cc.Vec4', 'cc.Vec3', 'cc.Vec2']
    // A Size has x and y too, but not of its own.
    .map((type) => VECTORS[type])
    .find((members) =>
      Object.keys(members).every((key) => Object.hasOwn(value, key) || (key in value && 'r' in members)),
    );
  return shape && Object.fromEntries(Object.keys(shape).map((key) => [key, plain(value[key])]));
}

function single(project: Project, property, current): [unknown, unknown] | undefined {
  const same = (value): [unknown, unknown] => [value, value];
  const { type, min = 0, max = Number.POSITIVE_INFINITY } = property;
  if (type === 'boolean') return same(!current);
  if (type === 'string') return same('文 text');
  if (type === 'number' || type === 'integer')
    return same([3, 0.5, min, max].find((value) => value !== current && value >= min && value <= max));
  if (type === 'enum' || type === 'bitmask') {
    const members = Object.entries(project.classes.enumOf(property.enum) ?? {});
    return (
      members.findLast(([, value]) => value !== current && value > 0) ??
      members.find(([, value]) => value !== current)
    );
  }
  if (type in VECTORS) return same(VECTORS[type]);
  if (type in ASSETS) return [ASSETS[type], project.assets.find(ASSETS[type])?.uuid];
  if (type === 'cc.Node' || REFERRED.includes(type)) return ['../Other', 'Other'];
  return undefined;
}

/** One sample for each writable property of a class and of the objects in it. `fresh` is the engine's new object. */
export function samplesOf(project: Project, type: string, fresh, path: string[] = []): Sample[] {
  return Object.entries(project.classes.byId(type)?.props ?? {}).flatMap(([name, property]): Sample[] => {
    if (name.startsWith('_') || name.endsWith('ForInspector')) return [];
    const here = [...path, name];
    let current: unknown;
    try {
      current = fresh?.[name];
    } catch {
      // Some getters need a running scene.
    }
    if (property.type === 'cc.CurveRange') {
      const range = { mode: 'TwoConstants', constantMin: 2, constantMax: 3 };
      const [input, last] = here.join().length % 2 ? [3, 'constant'] : [range, 'constantMax'];
      return [
        {
          path: [...here, last],
          input: { [name]: input },
          expected: property.radian || type === 'cc.RotationOvertimeModule' ? plain(Math.PI / 60) : 3,
        },
      ];
    }
    if (property.type === 'cc.GradientRange')
      return [{ path: [...here, 'color'], input: { [name]: '#0a141e' }, expected: VECTORS['cc.Color'] }];
    if (project.classes.byId(property.type)?.kind === 'object') {
      if (property.type === 'cc.ClickEvent' || path.length > 3) return [];
      const item = property.array ? undefined : current;
      return samplesOf(project, property.type, item, property.array ? [...here, '0'] : here).map(
        (sample) => ({
          ...sample,
          input: { [name]: property.array ? [sample.input] : sample.input },
        }),
      );
    }
    const field = project.classes.byId(type)?.fields[property.field ?? property.reads ?? ''];
    const pair = property.readonly ? undefined : single(project, property, current ?? field?.default);
    if (!pair) return [];
    const [input, expected] = property.array ? pair.map((value) => [value]) : pair;
    return [{ path: here, input: { [name]: input, ...COMPANIONS[`${type}.${name}`] }, expected }];
  });
}
