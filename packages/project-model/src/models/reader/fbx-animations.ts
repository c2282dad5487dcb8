import { resolveNumberProperty } from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import type { FbxOptions, Model } from '../model';
import { arrayOf, type FbxFile, type FbxObject, nameOf } from './fbx-file';

const TICKS_PER_SECOND = 46_186_158_000;
/** By `TimeMode`. The file states the rate of mode 14 itself. */
const FRAME_RATES = [
  30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976, 0, 96, 72, 59.94, 119.88,
];
const MOVES = /^Lcl (Translation|Rotation|Scaling)$/;

/** By the id of each curve node that moves a node or shapes its mesh: that node's place. */
function curveTargets(file: FbxFile, places: Map<number, number>): Map<number, number> {
  const targets = new Map<number, number>();
  for (const [id, place] of places) {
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
  places: Map<number, number>,
  options: FbxOptions,
): Model['animations'] {
  const targetOf = curveTargets(file, places);
  const rate =
    options.frameRate || FRAME_RATES[file.setting('TimeMode', 0)] || file.setting('CustomFrameRate', 30);
  return file.all('AnimationStack').flatMap((take) => {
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
    const targets = [...new Set(curves.map(({ target }) => target as number))];
    return { name: nameOf(take), duration: Math.fround(frames / rate), targets };
  });
}
