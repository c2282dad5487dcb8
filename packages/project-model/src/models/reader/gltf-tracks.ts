import type { Accessor, Animation, Document } from '@gltf-transform/core';
import { vec4 } from 'gl-matrix';
import type { Track } from '../model';

const PROPERTIES: Record<string, Track['property']> = {
  translation: 'position',
  rotation: 'rotation',
  scale: 'scale',
};
/** Creator turns steps and splines into straight lines, at this rate. */
const KEYS_PER_SECOND = 30;

type Key = [time: number, value: number[]];

function resampled(times: number[], output: Accessor, isSpline: boolean): Key[] {
  // A spline has three values for each key: the slope before it, its own, and the slope after it.
  const at = (key: number, part: number): number[] => output.getElement(isSpline ? key * 3 + part : key, []);
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  const length = Math.ceil((last - first) * KEYS_PER_SECOND) + 1;
  return Array.from({ length }, (_, frame): Key => {
    const time = Math.min(last, first + frame / KEYS_PER_SECOND);
    const key = times.findLastIndex((each) => each <= time + 1e-6);
    const [from = 0, to] = [times[key], times[key + 1]];
    if (!isSpline || to === undefined) return [time, at(key, 1)];
    const [span, t] = [to - from, (time - from) / (to - from)];
    const [leaving, end, arriving] = [at(key, 2), at(key + 1, 1), at(key + 1, 0)];
    const value = at(key, 1).map(
      (start, axis) =>
        start +
        ((end[axis] as number) - start) * t * t * (3 - 2 * t) +
        span * t * (1 - t) * ((1 - t) * (leaving[axis] as number) - t * (arriving[axis] as number)),
    );
    return [time, value];
  });
}

/** Without the weights of morph targets. */
export function tracksOf(document: Document, index: number): Track[] {
  const root = document.getRoot();
  const nodes = root.listNodes();
  return (root.listAnimations()[index] as Animation).listChannels().flatMap((channel) => {
    const [target, sampler] = [channel.getTargetNode(), channel.getSampler()];
    const [property, input, output] = [
      PROPERTIES[channel.getTargetPath() ?? ''],
      sampler?.getInput(),
      sampler?.getOutput(),
    ];
    if (!target || !property || !input || !output) return [];
    const times = Array.from({ length: input.getCount() }, (_, key) => input.getScalar(key));
    const mode = sampler?.getInterpolation();
    const keys =
      mode === 'LINEAR'
        ? times.map((time, key): Key => [time, output.getElement(key, [])])
        : resampled(times, output, mode === 'CUBICSPLINE');
    if (property === 'rotation') for (const [, value] of keys) vec4.normalize(value as vec4, value as vec4);
    return {
      node: nodes.indexOf(target),
      property,
      times: Float32Array.from(keys, ([time]) => time),
      values: Float32Array.from(keys.flatMap(([, value]) => value)),
    };
  });
}
