// A page whose start-up script is broken raises no event. It just has nothing left to do.
import { patch } from '../cocos/patch';
import type { Clock } from './clock';

/** The function that it returns tells whether the page has loaded, and has no timer or animation that could go on. */
export function watchForStandstill(clock: Clock): () => boolean {
  let hasAskedForFrame = false;
  patch(globalThis, 'requestAnimationFrame', (request) => (callback) => {
    hasAskedForFrame = true;
    return request(callback);
  });
  return () => {
    const isAnimated =
      hasAskedForFrame ||
      document.getAnimations().length > 0 ||
      [...document.querySelectorAll('video')].some(({ paused }) => !paused);
    hasAskedForFrame = false;
    return document.readyState === 'complete' && clock.waitingTimers() === 0 && !isAnimated;
  };
}
