import { type Fields, isFields, type SceneComponent, type Value } from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import type { Behaviours, Edit } from './behaviour';
import { alias, type Conversion, converted, itemOf, plainField } from './conversions';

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
    followUp: useRendererMaterial,
  },
  'cc.ParticleSystem2D': { setters: { custom: plainField('_custom') } },
  'cc.RotationOvertimeModule': {
    setters: { x: curveOfDegrees('x'), y: curveOfDegrees('y'), z: curveOfDegrees('z') },
  },
  'cc.ShapeModule': { setters: { arc: degrees('_arc'), angle: degrees('_angle') } },
};
