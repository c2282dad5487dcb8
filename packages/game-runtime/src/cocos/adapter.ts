import * as cc from 'cc';
import type { Engine } from '../engine';
import { isHidden } from '../page';
import { collisionFacts } from './collision';
import { setNode } from './edit';
import { getNode, readValue, tree } from './inspect';
import { beginStepping, draw, hold, isLoading, restart, step } from './loop';
import { locate, observe, view } from './pointer';
import { simplify } from './properties';

function attach(changed: () => void): void {
  const { director, game } = cc;
  // The engine keeps Math.random and the console's methods from its start, so it must be told to look again.
  cc.math.setRandGenerator?.(() => Math.random());
  if (game.config.debugMode && game.config.debugMode <= cc.DebugMode.ERROR) {
    cc.cclegacy.debug?._resetDebugSetting?.(game.config.debugMode);
  }
  director.on(cc.Director.EVENT_AFTER_SCENE_LAUNCH, changed);
  if (director.getScene()) changed();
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
  observe,
  read: readValue,
  simplify,
  commands: {
    'game_query.tree': tree,
    'game_query.get': getNode,
    'game_query.explain_collision': collisionFacts,
    'game_control.set': setNode,
  },
};
