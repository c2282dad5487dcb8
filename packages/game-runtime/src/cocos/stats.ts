import * as cc from 'cc';
import type { FrameFacts } from '../facts';
import { draw } from './loop';

const TIMED_FRAMES = 60;

/** Not `globalThis.performance`, which in the hidden browser follows the frames. */
const clock: (Performance & { memory?: { usedJSHeapSize: number } }) | undefined =
  typeof performance === 'undefined' ? undefined : performance;
const frameTimes: number[] = [];

/** A frame that only draws, as for a screenshot, has no update and is not timed. */
export function timeFrames(): void {
  let start: number | undefined;
  cc.director.on(cc.Director.EVENT_BEFORE_UPDATE, () => {
    start = clock?.now();
  });
  cc.director.on(cc.Director.EVENT_END_FRAME, () => {
    if (start !== undefined && frameTimes.push(performance.now() - start) > TIMED_FRAMES) frameTimes.shift();
    start = undefined;
  });
}

export function frameFacts(): FrameFacts {
  draw();
  const { device, cameraList } = cc.director.root as cc.Root;
  const { textureSize, bufferSize } = device.memoryStatus;
  return {
    frameTimes,
    heapBytes: clock?.memory?.usedJSHeapSize,
    // A device that draws nothing counts nothing.
    ...(device.gfxAPI !== cc.gfx.API.UNKNOWN && {
      // With no camera the device keeps the counts of the last frame that had one.
      drawCalls: cameraList.length && device.numDrawCalls,
      triangles: cameraList.length && device.numTris,
      textureBytes: textureSize,
      bufferBytes: bufferSize,
    }),
  };
}
