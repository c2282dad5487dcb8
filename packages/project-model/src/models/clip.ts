import { listOf } from '../documents/document';
import { type JsonObject, jsonAt } from '../json';
import { type Hierarchy, pathOf } from './hierarchy';
import type { Model, Track } from './model';

function floats(values: ArrayLike<number>): JsonObject {
  return { __type__: 'TypedArray', ctor: 'Float32Array', array: Array.from(values) };
}

/** The keys from `from` to `to`, with the one on each side that the engine needs to get there. */
function engineTrack({ property, times, values }: Omit<Track, 'node'>, from: number, to: number): JsonObject {
  const size = values.length / times.length;
  const first = Math.max(
    0,
    times.findLastIndex((time) => time <= from),
  );
  const end = times.findIndex((time) => time >= to) + 1 || times.length;
  return {
    __type__: 'cc.animation.ExoticTrack',
    times: floats(times.slice(first, end).map((time) => time - from)),
    values: {
      __type__: `cc.animation.Exotic${property === 'rotation' ? 'Quat' : 'Vec3'}TrackValues`,
      _values: floats(values.subarray(first * size, end * size)),
    },
  };
}

/** The `cc.AnimationClip` that a sub-asset's `userData` describes. It holds still what its take does not move. */
export function engineClip(
  model: Model,
  { nodes }: Hierarchy,
  name: string,
  userData: JsonObject,
): JsonObject | undefined {
  const { gltfIndex, span, sample = 30, speed = 1, wrapMode = 2, events } = userData;
  const { tracks, duration } = model.animations[Number(gltfIndex)] ?? {};
  if (!tracks) return undefined;
  const [from, to] = [Number(jsonAt(span, 'from') ?? 0), Number(jsonAt(span, 'to') ?? duration)];
  const _nodeAnimations = [...nodes].flatMap(([place, node]) => {
    if (!node.parent) return [];
    const own = tracks.filter((track) => track.node === place);
    const fields = (['position', 'rotation', 'scale'] as const).map((property) => {
      const still = { property, times: Float32Array.of(0), values: Float32Array.from(node[property]) };
      return [
        `_${property}`,
        engineTrack(own.findLast((track) => track.property === property) ?? still, from, to),
      ];
    });
    return {
      __type__: 'cc.animation.ExoticNodeAnimation',
      _path: pathOf(node),
      ...Object.fromEntries(fields),
    };
  });
  return {
    __type__: 'cc.AnimationClip',
    _name: name,
    ...{ sample, speed, wrapMode, enableTrsBlending: true, _duration: to - from, _events: listOf(events) },
    _exoticAnimation: { __type__: 'cc.animation.ExoticAnimation', _nodeAnimations },
  };
}
