import * as cc from 'cc';
import { DEBUG } from 'cc/env';
import type { Engine } from '../engine';
import { record, unrecorded } from '../logs';
import { isHidden } from '../page';
import { collisionFacts } from './collision';
import { setNode } from './edit';
import { getNode, readValue, tree } from './inspect';
import { beginStepping, draw, hold, isLoading, restart, step } from './loop';
import { patch } from './patch';
import { listenToTouches, locate, observe, view } from './pointer';
import { simplify } from './properties';
import { frameFacts, timeFrames } from './stats';

function hookEngine(): void {
  // The engine keeps Math.random and the console's methods from its start, so it must be told to look again.
  cc.math.setRandGenerator?.(() => Math.random());
  cc.cclegacy.debug?._resetDebugSetting?.(DEBUG ? cc.DebugMode.INFO : cc.DebugMode.ERROR);
  // What a component throws in update() is caught by the engine, and would pass for a mere log line.
  patch(cc.cclegacy, '_throw', (report) => (error: unknown) => {
    record('uncaught', [error]);
    unrecorded(() => report(error));
  });
  timeFrames();
}

let hooked = false;

function attach(changed: () => void): void {
  if (!hooked) hookEngine();
  hooked = true;
  // Until its first frame has run, a scene is not laid out.
  const afterFrame = (): unknown => cc.director.once(cc.Director.EVENT_END_FRAME, changed);
  cc.director.on(cc.Director.EVENT_AFTER_SCENE_LAUNCH, afterFrame);
  if (cc.director.getScene()) afterFrame();
}

export const cocosEngine: Engine = {
  attach,
  hold,
  step,
  draw,
  restart,
  beginStepping,
  loading: isLoading,
  resume() {
    cc.director.resume();
    if (!isHidden()) cc.game.resume();
  },
  canvas: () => (cc.sys.isBrowser && cc.game.canvas) || undefined,
  scene: () => cc.director.getScene()?.name,
  view,
  locate,
  listenToTouches,
  observe,
  read: readValue,
  simplify,
  commands: {
    'game_query.tree': tree,
    'game_query.get': getNode,
    'game_query.stats': frameFacts,
    'game_query.explain_collision': collisionFacts,
    'game_control.set': setNode,
  },
};
