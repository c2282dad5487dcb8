// Creator's default UI images are not in a project, so shapes of the same colour stand in for them.
import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { Rect } from '@cocos-mcp/project-model/space';
import type { Paint } from 'canvaskit-wasm';
import type { RenderContext } from './context';

const ROUND = 1000;
const LOOKS: Record<string, [color: string, cornerRadius: number]> = {
  default_btn_normal: ['#dadada', 3],
  default_btn_pressed: ['#525252', 3],
  default_btn_disabled: ['#7d7d7d', 3],
  default_editbox_bg: ['#7d7d7d', 3],
  default_panel: ['#f2f2f2', 4],
  default_progressbar: ['#efefef', 2],
  default_progressbar_bg: ['#7b7b7b', 2],
  default_radio_button_off: ['#efefef', ROUND],
  default_radio_button_on: ['#109cf4', ROUND],
  default_scrollbar: ['#dadada', 2],
  default_scrollbar_bg: ['#919191', 2],
  default_scrollbar_vertical: ['#dadada', 2],
  default_scrollbar_vertical_bg: ['#919191', 2],
  default_sprite: ['#f2f2f2', 3],
  default_sprite_splash: ['#ffffff', 0],
  default_toggle_checkmark: ['#01ff25', 0],
  default_toggle_disabled: ['#646464', 2],
  default_toggle_normal: ['#7b7b7b', 2],
  default_toggle_pressed: ['#a0a0a0', 2],
};

/** Points as shares of the width and height, from the lower left. */
const EMBLEMS: Record<string, number[]> = {
  default_toggle_checkmark: [0, 0.5, 0.35, 0, 1, 1, 0.35, 0.35],
  default_sprite: [0.05, 0.05, 0.05, 0.3, 0.35, 0.7, 0.65, 0.3, 0.95, 0.5, 0.95, 0.05],
};

/** Says whether the frame is one of the default UI images. */
export function drawBuiltinSprite(context: RenderContext, frame: Asset, rect: Rect, paint: Paint): boolean {
  const { skia, canvas } = context;
  const name = /([^/]+)\.png\//.exec(frame.url)?.[1] ?? '';
  const look = LOOKS[name];
  if (!look) return false;
  const alpha = paint.getColor()[3] ?? 1;
  const setColor = (color: string): void =>
    paint.setColor(skia.multiplyByAlpha(skia.parseColorString(color), alpha));
  setColor(look[0]);
  if (name !== 'default_toggle_checkmark')
    canvas.drawRRect(skia.RRectXY(context.box(rect), look[1], look[1]), paint);
  if (name === 'default_sprite') setColor('#333333');
  const [x, y, width, height] = rect;
  const points = EMBLEMS[name]?.map((share, index) =>
    index % 2 === 0 ? x + share * width : -y - share * height,
  );
  if (points) canvas.drawPath(context.polygon(points), paint);
  return true;
}
