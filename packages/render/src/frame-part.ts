// How much of a large frame a picture needs: no finer than it is shown, and no more than is in view.
import { boundsOf, cornersOf, type Pair, type Rect } from '@cocos-mcp/project-model/space';
import type { CanvasKit } from 'canvaskit-wasm';
import type { FramePart } from './images';

/** Where a node is drawn. */
export interface Placement {
  /** From the node's own space, with y down, to the picture's pixels. */
  matrix: number[];
  pictureSize: Pair;
  /** How many times larger the largest picture of the same view is. */
  growth: number;
}

const WHOLE_UP_TO = 256 * 256;
const UNCROPPED_UP_TO = 1024 * 1024;
const FINEST_UP_TO = 8 * 1024 * 1024;
/** Crops and reductions go in steps, so that a node can move a little and keep its cutout. */
const CROP_STEP = 64;

function reduction(scale: number): number {
  // Or the last digit could tip equal scales into different steps.
  const shown = Math.fround(scale);
  return shown < 1 ? Math.SQRT2 ** Math.ceil(2 * Math.log2(Math.max(shown, 2 ** -16))) : 1;
}

export function wholeFrame(frameSize: Pair): FramePart {
  return { crop: [0, 0, ...frameSize], size: frameSize };
}

/** The part of a stretched frame that is in the picture, as shares of its width and height. */
function shareInView(skia: CanvasKit, { matrix, pictureSize }: Placement, [x, y, width, height]: Rect): Rect {
  const inverse = skia.Matrix.invert(matrix);
  if (!inverse) return [0, 0, 0, 0];
  return boundsOf(
    cornersOf([0, 0, ...pictureSize]).map((corner) => {
      const [right = 0, down = 0] = skia.Matrix.mapPoints(inverse, corner);
      return [(right - x) / width, (down + y + height) / height];
    }),
  );
}

/** `target` is what the frame is stretched over. Without one, a pixel of the frame is a unit of the node. */
export function framePart(skia: CanvasKit, frameSize: Pair, placement: Placement, target?: Rect): FramePart {
  const [width, height] = frameSize;
  if (width * height <= WHOLE_UP_TO) return wholeFrame(frameSize);
  const [a = 0, b = 0, , c = 0, d = 0] = placement.matrix;
  const shownX = Math.hypot(a, c) * Math.abs(target ? target[2] / width : 1);
  const shownY = Math.hypot(b, d) * Math.abs(target ? target[3] / height : 1);
  // The crop is that of the largest picture, so that every size has the same.
  const [scaleX, scaleY] = [shownX, shownY].map((shown) => reduction(shown * placement.growth)) as Pair;
  const large = target && width * scaleX * height * scaleY > UNCROPPED_UP_TO;
  const view: Rect = large ? shareInView(skia, placement, target) : [0, 0, 1, 1];
  const span = (start: number, share: number, length: number, scale: number): Pair => {
    const step = Math.round(CROP_STEP / scale);
    const from = Math.max(0, step * Math.floor((start * length - 1) / step));
    const to = Math.min(length, step * Math.ceil(((start + share) * length + 1) / step));
    return to > from ? [from, to - from] : [0, 0];
  };
  const [left, across] = span(view[0], view[2], width, scaleX);
  const [top, down] = span(view[1], view[3], height, scaleY);
  const size: Pair = [Math.ceil(across * reduction(shownX)), Math.ceil(down * reduction(shownY))];
  const finest: Pair = [Math.ceil(across * scaleX), Math.ceil(down * scaleY)];
  return {
    crop: [left, top, across, down],
    size,
    finest: finest[0] * finest[1] <= FINEST_UP_TO ? finest : undefined,
  };
}
