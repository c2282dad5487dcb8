import {
  evaluateLayeredChannel,
  extractAnimations,
  type FBXAnimationStackData,
} from '@babylonjs/loaders/FBX/interpreter/animation.js';
import type { FBXNodeTransformData } from '@babylonjs/loaders/FBX/interpreter/nodeTransform.js';
import { resolveNumberProperty } from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import type { Triple } from '../../space/box';
import type { Transform } from '../../space/transform';
import type { FbxOptions, Model, Track } from '../model';
import { Unmatched } from './checks';
import { arrayOf, type FbxFile, type FbxObject, nameOf } from './fbx-file';

const TICKS_PER_SECOND = 46_186_158_000;
/** By `TimeMode`. The file states the rate of mode 14 itself. */
const FRAME_RATES = [
  30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976, 0, 96, 72, 59.94, 119.88,
];
const MAX_FRAMES = 1_000_000;
const MOVES = /^Lcl (Translation|Rotation|Scaling)$/;

const CHANNELS = { T: 'position', R: 'rotation', S: 'scale' } as const;
/** A matrix with a scale of 0 has lost its rotation. */
const LEAST_SCALE = 1e-6;

/** A node as the file has it, and what gives its transform in the model. */
export interface Movable {
  place: number;
  data: FBXNodeTransformData;
  convert(data: FBXNodeTransformData): Transform;
}

/** As the converter does, it takes a node's whole transform at each of the times, and keeps the animated parts. */
function tracksOf(
  { curveNodes, layers }: FBXAnimationStackData,
  nodes: Map<number, Movable>,
  times: number[],
): Track[] {
  const fromStart = Float32Array.from(times, (time) => time - (times[0] as number));
  return [...nodes].flatMap(([id, { place, data, convert }]) => {
    const own = curveNodes.filter(({ targetModelId }) => targetModelId === id);
    const moved = Object.entries(CHANNELS).filter(([channel]) =>
      own.some(({ type, curves }) => type === channel && curves.length > 0),
    );
    if (moved.length === 0) return [];
    const poses = times.map((time) => {
      const at = (channel: keyof typeof CHANNELS, still: Triple): Triple =>
        evaluateLayeredChannel(own, layers, channel, still, data.rotationOrder, time);
      const scale = at('S', data.scale).map((size) => size || LEAST_SCALE) as Triple;
      return convert({
        ...data,
        translation: at('T', data.translation),
        rotation: at('R', data.rotation),
        scale,
      });
    });
    return moved.map(([, property]) => {
      const values = Float32Array.from(poses.flatMap((pose) => pose[property]));
      return { node: place, property, times: fromStart, values };
    });
  });
}

/** By the id of each curve node that moves a node or shapes its mesh: that node's place. */
function curveTargets(file: FbxFile, nodes: Map<number, Movable>): Map<number, number> {
  const targets = new Map<number, number>();
  for (const [id, { place }] of nodes) {
    const shapes = file
      .under(id, 'Geometry')
      .flatMap((geometry) => file.under(geometry.id, 'Deformer', 'BlendShape'))
      .flatMap((deformer) => file.under(deformer.id, 'Deformer'))
      .flatMap((channel) => file.under(channel.id, 'AnimationCurveNode'));
    const moves = file
      .under(id, 'AnimationCurveNode')
      .filter(({ propertyName = '' }) => MOVES.test(propertyName));
    for (const curves of [...moves, ...shapes]) targets.set(curves.id, place);
  }
  return targets;
}

/** The times of the first and last key of each of its curves. */
function keyTimes(file: FbxFile, curves: FbxObject): number[] {
  return file.under(curves.id, 'AnimationCurve').flatMap(({ node }) => {
    const times = arrayOf(node, 'KeyTime');
    return times.length ? [times[0] as number, times.at(-1) as number] : [];
  });
}

/** A take that moves nothing, or has no length, is left out. The others are sampled on whole frames. */
export function animationsOf(
  file: FbxFile,
  nodes: Map<number, Movable>,
  options: FbxOptions,
  moving: boolean,
): Model['animations'] {
  const targetOf = curveTargets(file, nodes);
  const rate =
    options.frameRate || FRAME_RATES[file.setting('TimeMode', 0)] || file.setting('CustomFrameRate', 30);
  const stacks = moving ? extractAnimations(file.objects, undefined, { rebaseKeyframes: false }) : [];
  const layered = file.all('AnimationStack').filter(({ id }) => file.under(id, 'AnimationLayer').length > 0);
  return layered.flatMap((take, index) => {
    const curves = file
      .under(take.id, 'AnimationLayer')
      .flatMap((layer) => file.under(layer.id, 'AnimationCurveNode'))
      .map((each) => ({ target: targetOf.get(each.id), times: keyTimes(file, each) }))
      .filter(({ target, times }) => target !== undefined && times.length > 0);
    const stated = ['LocalStart', 'LocalStop'].map((name) =>
      resolveNumberProperty(take.node, undefined, name, 0),
    );
    const times =
      options.prefersLocalTimeSpan && stated.some(Boolean)
        ? stated
        : curves.flatMap((each) => each.times).sort((a, b) => a - b);
    const [start = 0, stop = 0] = [times[0], times.at(-1)].map(
      (time = 0) => (time * rate) / TICKS_PER_SECOND,
    );
    if (curves.length === 0 || start === stop) return [];
    const frames = Math.ceil(stop) - Math.trunc(start);
    if (frames > MAX_FRAMES) throw new Unmatched('a take has more than 1,000,000 frames');
    const targets = [...new Set(curves.map(({ target }) => target as number))];
    const stack = stacks[index];
    const secondsAt = (_: unknown, frame: number): number => (Math.trunc(start) + frame) / rate;
    const tracks = stack && tracksOf(stack, nodes, Array.from({ length: frames + 1 }, secondsAt));
    return { name: nameOf(take), duration: Math.fround(frames / rate), targets, tracks };
  });
}
