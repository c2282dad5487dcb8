import type { FrameFacts } from '../facts';

const tenths = (value: number): number => Math.round(value * 10) / 10;

/** A figure that the game could not measure is named in `unknown`. */
export function summariseFrames({ frameTimes, ...facts }: FrameFacts): object {
  const frames = frameTimes.length;
  const mean = frameTimes.reduce((sum, time) => sum + time, 0) / frames;
  const { drawCalls, triangles, textureBytes, bufferBytes, heapBytes } = facts;
  const frameMs =
    frames > 0 ? { mean: tenths(mean), max: tenths(Math.max(...frameTimes)), frames } : undefined;
  const figures = { drawCalls, triangles, frameMs, textureBytes, bufferBytes, heapBytes };
  const unknown = Object.entries(figures).flatMap(([name, value]) => (value === undefined ? name : []));
  return { ...figures, unknown: unknown.length > 0 ? unknown : undefined };
}
