import { readFileSync, statSync } from 'node:fs';
import { type Asset, MAX_FILE_BYTES, mainUuid } from '@cocos-mcp/project-model';
import type { Image } from 'canvaskit-wasm';
import type { RenderContext } from './context';

/** A sprite frame's figure from its meta. */
export function figure(frame: Asset, key: string): number {
  return Number(frame.userData[key] ?? 0);
}

/** The decoded file of an image, or of the image that a texture belongs to. */
export function imageOf(context: RenderContext, uuid: string): Image | undefined {
  return context.once(`image ${mainUuid(uuid)}`, () => {
    const path = context.project.assets.byUuid(mainUuid(uuid))?.path;
    const size = path && statSync(path, { throwIfNoEntry: false })?.size;
    const image =
      size && size <= MAX_FILE_BYTES ? context.skia.MakeImageFromEncoded(readFileSync(path)) : null;
    return image ? context.own(image) : undefined;
  });
}

/** A frame cut out of its image or atlas, upright. */
export function frameImage(context: RenderContext, frame: Asset): Image | undefined {
  return context.once(`frame ${frame.uuid}`, () => {
    const sheet =
      imageOf(context, frame.uuid) ?? imageOf(context, String(frame.userData.imageUuidOrDatabaseUri));
    if (!sheet) return undefined;
    const side = (key: string): number =>
      Math.min(Math.round(figure(frame, key)), Math.max(sheet.width(), sheet.height()));
    const [width, height] = [side('width'), side('height')];
    if (!(width > 0 && height > 0)) return undefined;
    const surface = context.newSurface(width, height);
    const canvas = surface.getCanvas();
    canvas.clear(context.skia.TRANSPARENT);
    if (frame.userData.rotated) {
      canvas.translate(0, height);
      canvas.rotate(-90, 0, 0);
    }
    canvas.drawImage(sheet, -figure(frame, 'trimX'), -figure(frame, 'trimY'));
    return context.own(surface.makeImageSnapshot());
  });
}
