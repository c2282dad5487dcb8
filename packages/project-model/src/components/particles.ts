import { type Fields, isFields, type SceneComponent, type Value } from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import type { Behaviour, Behaviours, Edit, Ignored, Switch } from './behaviour';
import { alias, type Conversion, converted, itemOf, plainField, withEffect } from './conversions';

/** Rounded so that 30 degrees, saved in radians, reads as 30 again. */
function toDegrees(radians: Value): number {
  const exact = (Number(radians) * 180) / Math.PI;
  const rounded = Number(exact.toPrecision(14));
  return rounded === Number(exact.toPrecision(10)) ? rounded : exact;
}

function toRadians(angle: Value): number {
  return (Number(angle) * Math.PI) / 180;
}

function degrees(field: string): Conversion {
  return converted(field, toDegrees, toRadians);
}

/** The angles of a curve are its constants, or the multiplier of its splines. */
function mapAngles(range: Value, convert: (angle: Value, key: string) => Value): Value {
  if (!isFields(range)) return range;
  const hasSplines = range.mode === 1 || range.mode === 2;
  const result = { ...range };
  for (const key of hasSplines ? ['multiplier'] : ['constant', 'constantMin', 'constantMax'])
    if (key in range) result[key] = convert(range[key], key);
  return result;
}

function curveOfDegrees(field: string): Conversion {
  return {
    fields: [field],
    get: (fields) => mapAngles(fields[field], toDegrees),
    set(fields, range) {
      const stored = isFields(fields[field]) ? fields[field] : {};
      const save = (angle: Value, key: string): Value =>
        toDegrees(stored[key]) === angle ? stored[key] : toRadians(angle);
      return { [field]: mapAngles(range, save) };
    },
  };
}

/** The renderer only remembers its two materials: the system's first one is what draws. */
function useRendererMaterial(system: SceneComponent, changed: string[], edit: Edit): void {
  if (!changed.includes('renderer')) return;
  const [earlier, material] = [edit.readBefore(system, 'renderer'), system.fields.renderer].map(
    (renderer) => {
      const { _useGPU, _gpuMaterial, _cpuMaterial } = (renderer ?? {}) as Fields;
      return _useGPU ? _gpuMaterial : _cpuMaterial;
    },
  );
  const isGiven = changed.includes('_materials') && edit.read(system, 'particleMaterial') !== null;
  if (assetUuidOf(earlier) !== assetUuidOf(material) && !isGiven)
    edit.set(system, 'particleMaterial', material ?? null);
}

/** Creator saves this link as it makes the module. Without it, a trail that is on stops the game at its first frame. */
function linkTrail(system: SceneComponent, edit: Edit): void {
  const trail = system.fields._trailModule;
  if (isFields(trail) && !trail._particleSystem)
    edit.set(system, 'trailModule', { ...trail, _particleSystem: system });
}

const SHAPE = { box: 0, circle: 1, cone: 2 };
const EMIT_FROM = { base: 0, edge: 1, volume: 3 };

/** Where a shape emits from: the given place, if the shape has it. */
function emitterFor(shape: Value, from: Value): Value {
  if (shape === SHAPE.circle) return from;
  if (shape === SHAPE.cone) return from === EMIT_FROM.edge ? EMIT_FROM.base : from;
  return from === EMIT_FROM.base || (from === EMIT_FROM.edge && shape !== SHAPE.box)
    ? EMIT_FROM.volume
    : from;
}

/** The saved `shapeType` passes through its setter as it loads, and `emitFrom` is then read over that. */
function unsupportedEmitter({ fields }: SceneComponent): Ignored[] {
  const { _enable: isOn, _shapeType: shape, emitFrom } = (fields._shapeModule ?? {}) as Fields;
  if (!isOn || emitterFor(shape, emitFrom) === emitFrom) return [];
  const message = `Its shape cannot emit from ${emitFrom ? 'Edge' : 'Base'}, so all particles start at one point. Set shapeModule.emitFrom to Volume or Shell.`;
  return [{ field: '_shapeModule', message }];
}

function curvesThatAreOff({ fields }: SceneComponent): Ignored[] {
  const hasCurve = (range: Value): boolean =>
    isFields(range) && (range.mode === 1 || range.mode === 2 || range._mode === 1 || range._mode === 3);
  // A texture animation has a curve from the start.
  return Object.entries(fields)
    .filter(([field]) => field !== '_textureAnimationModule')
    .filter(
      ([, module]) => isFields(module) && module._enable === false && Object.values(module).some(hasCurve),
    )
    .map(([field]) => ({
      field,
      message: `${field.slice(1)} has a curve, and is off. Set its enable, or clear the curve.`,
    }));
}

const ENABLED: Switch = { toggle: 'enable', on: true };
const MODULE: Behaviour = { switches: [ENABLED] };

function withAxes(separate: string[], together: string[]): Behaviour {
  const toggle = 'separateAxes';
  return {
    switches: [
      ENABLED,
      { properties: separate, toggle, on: true },
      { properties: together, toggle, on: false },
    ],
  };
}

export const particles: Behaviours = {
  'cc.Billboard': { setters: { rotation: degrees('_rotation') } },
  'cc.Line': { setters: { lineMaterial: itemOf('_materials', 0) } },
  'cc.ParticleSystem': {
    setters: {
      startRotationX: curveOfDegrees('startRotationX'),
      startRotationY: curveOfDegrees('startRotationY'),
      startRotationZ: curveOfDegrees('startRotationZ'),
    },
    properties: {
      particleMaterial: alias('cc.Material', itemOf('_materials', 0)),
      trailMaterial: alias('cc.Material', itemOf('_materials', 1)),
    },
    followUp(system, changed, edit) {
      useRendererMaterial(system, changed, edit);
      if (changed.includes('_trailModule')) linkTrail(system, edit);
    },
    switches: [
      { properties: ['startSizeY', 'startSizeZ'], toggle: 'startSize3D', on: true },
      { properties: ['startRotationX', 'startRotationY'], toggle: 'startRotation3D', on: true },
    ],
    ignores: (system) => [...unsupportedEmitter(system), ...curvesThatAreOff(system)],
  },
  'cc.ColorOvertimeModule': MODULE,
  'cc.ForceOvertimeModule': MODULE,
  'cc.LimitVelocityOvertimeModule': withAxes(['limitX', 'limitY', 'limitZ'], ['limit']),
  'cc.NoiseModule': MODULE,
  'cc.SizeOvertimeModule': withAxes(['x', 'y', 'z'], ['size']),
  'cc.TextureAnimationModule': MODULE,
  'cc.TrailModule': MODULE,
  'cc.VelocityOvertimeModule': MODULE,
  'cc.RotationOvertimeModule': {
    ...withAxes(['x', 'y'], []),
    setters: { x: curveOfDegrees('x'), y: curveOfDegrees('y'), z: curveOfDegrees('z') },
  },
  'cc.ShapeModule': {
    setters: {
      arc: degrees('_arc'),
      angle: degrees('_angle'),
      shapeType: withEffect('_shapeType', (shape, { emitFrom }) => ({
        emitFrom: emitterFor(shape, emitFrom),
      })),
      emitFrom: { ...plainField('emitFrom'), late: true },
    },
    switches: [
      ENABLED,
      { properties: ['angle', 'length'], toggle: 'shapeType', on: ['Cone'] },
      { properties: ['arc', 'arcMode'], toggle: 'shapeType', on: ['Cone', 'Circle'] },
      { properties: ['boxThickness'], toggle: 'shapeType', on: ['Box'] },
      { properties: ['radius'], toggle: 'shapeType', on: ['Circle', 'Cone', 'Sphere', 'Hemisphere'] },
    ],
  },
};
