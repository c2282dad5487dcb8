import * as cc from 'cc';
import type { Hit, Point } from '../engine';
import { Failure, unsupported } from '../failure';
import { currentScene, findNode, idOf, matchPath, pathOf } from './nodes';
import { patch } from './patch';

export function view(): Point {
  const { width, height } = cc.view.getVisibleSize();
  return [width, height];
}

/** The middle of a node's rectangle, or its origin if it has none, through the topmost camera that shows it. */
function screenPointOf(node: cc.Node): Point {
  const refuse = (problem: string): Failure =>
    new Failure(
      'INVALID_VALUE',
      `${pathOf(node)} ${problem}, so it cannot be touched.`,
      'game_query screenshot',
    );
  if (!node.activeInHierarchy) throw refuse('is not active');
  const [camera] = (currentScene().renderScene?.cameras ?? [])
    .filter(({ enabled, visibility, window }) => enabled && visibility & node.layer && window.swapchain)
    .sort((a, b) => b.priority - a.priority);
  if (!camera) throw refuse('is on a layer that no camera shows');

  const box = node.getComponent('cc.UITransform') as cc.UITransform | null;
  const middle = box
    ? new cc.Vec3((0.5 - box.anchorX) * box.width, (0.5 - box.anchorY) * box.height)
    : new cc.Vec3();
  // Before a scene's first frame, the camera has not worked out its matrices.
  camera.update();
  const { x, y, z } = camera.worldToScreen(new cc.Vec3(), middle.transformMat4(node.worldMatrix));
  if (camera.projectionType === cc.renderer.scene.CameraProjection.PERSPECTIVE && z > 1)
    throw refuse('is out of view');
  return [x, y];
}

/** The inverse of what the engine does to a mouse event. */
export function locate(place: string | number[]): Point {
  const viewport = cc.view.getViewportRect();
  const [x, y] =
    typeof place === 'string'
      ? screenPointOf(findNode(place))
      : [
          viewport.x + (place[0] ?? 0) * cc.view.getScaleX(),
          viewport.y + (place[1] ?? 0) * cc.view.getScaleY(),
        ];
  return [x / cc.screen.devicePixelRatio, y / cc.screen.devicePixelRatio];
}

interface TouchSource {
  _canvas?: HTMLCanvasElement | null;
  _registerEvent(): void;
  on(type: string, listener: (event: cc.EventTouch) => void): void;
}

/** Does what the engine does at its start on a touch screen. It has no public way to take a second finger. */
export function listenToTouches(): void {
  // In the source of 3.8.5 private names end in `$`.
  const own = (name: string): unknown => Reflect.get(cc.input, name) ?? Reflect.get(cc.input, `${name}$`);
  const source = own('_touchInput') as TouchSource | undefined;
  const dispatch = own('_dispatchEventTouch') ?? own('_dispatchOrPushEventTouch');
  if (!source?._registerEvent || typeof dispatch !== 'function') throw unsupported('several fingers');
  if (source._canvas) return;
  source._canvas = cc.game.canvas;
  source._registerEvent();
  for (const phase of ['start', 'move', 'end']) source.on(`touch-${phase}`, dispatch.bind(cc.input));
}

/** Listens in on the engine's own dispatch, so that the answer is what happened and not a second hit test. */
export function observe(send: () => void, aimedAt?: string): Hit {
  const target = aimedAt === undefined ? undefined : findNode(aimedAt);
  const report: Hit = {};
  const touched: cc.Node[] = [];
  const restores = [
    patch(cc.Node.prototype, 'dispatchEvent', (dispatch) => {
      return function (this: cc.Node, event) {
        if (event.type === cc.Node.EventType.TOUCH_START) {
          if (touched.length === 0) {
            report.hit = pathOf(this);
            if (matchPath(currentScene(), report.hit).length > 1) report.id = idOf(this);
          }
          touched.push(this);
        }
        dispatch.call(this, event);
      };
    }),
    patch(cc.Node.prototype, 'emit', (emit) => {
      return function (this: cc.Node, ...parameters) {
        if (parameters[0] === 'click') report.clicked = true;
        emit.apply(this, parameters);
      };
    }),
  ];
  try {
    send();
  } finally {
    for (const restore of restores) restore();
  }
  // A tap on a button's label is taken by the button, and one on a panel by something inside it.
  const reached = (node: cc.Node): boolean =>
    Boolean(target && (node.isChildOf(target) || target.isChildOf(node)));
  const expectsTouch = touched.length > 0 || target?.getComponent('cc.Button');
  if (target && expectsTouch && !touched.some(reached)) report.missed = true;
  return report;
}
