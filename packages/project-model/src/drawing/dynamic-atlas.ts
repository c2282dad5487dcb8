import type { Asset } from '../kinds/kind';
import { memoized } from '../maps';
import type { Project } from '../project/project';
import type { Pair } from '../space/bounds';
import { sizeOfImage, textureOf } from './images';

const PAGE_SIZE = 2048;
const MAX_PAGES = 5;
const MAX_FRAME_SIZE = 512;
const GAP = 2;

/** The pages into which a running game copies small textures, row by row, so that their sprites share a batch. */
export class DynamicAtlas {
  /** What a frame is drawn from: a page, or its own texture. */
  readonly textureFor: (frame: Asset) => unknown = memoized((frame) => this.pack(frame));
  private readonly pages = new Map<unknown, number>();
  private page = 0;
  private place = { x: GAP, y: GAP, nextY: GAP };

  constructor(
    private readonly project: Project,
    private readonly isOn: boolean,
  ) {}

  private pack(frame: Asset): unknown {
    const texture = textureOf(this.project, frame) ?? frame;
    const { minfilter = 'linear', magfilter = 'linear', mipfilter = 'none' } = texture.userData;
    const { packable = true, width, height } = frame.userData;
    if (!packable || minfilter !== 'linear' || magfilter !== 'linear' || mipfilter !== 'none') return texture;
    const whole = texture.parent && sizeOfImage(this.project, texture.parent);
    return (whole && this.pageFor(texture, [Number(width), Number(height)], whole)) ?? texture;
  }

  /** A small frame brings all of its texture along. */
  pageFor(texture: unknown, frameSize: Pair, [width, height]: Pair = frameSize): number | undefined {
    if (!this.isOn || !(Math.max(...frameSize) <= MAX_FRAME_SIZE)) return undefined;
    if (this.pages.get(texture) === this.page) return this.page;
    for (const last = this.page + 1; this.page < MAX_PAGES; this.page++) {
      const { place } = this;
      if (place.x + width + GAP > PAGE_SIZE) Object.assign(place, { x: GAP, y: place.nextY });
      place.nextY = Math.max(place.nextY, place.y + height + GAP);
      place.x += width + GAP;
      if (place.nextY <= PAGE_SIZE) return this.pages.set(texture, this.page).get(texture);
      if (this.page === last) break;
      this.place = { x: GAP, y: GAP, nextY: GAP };
    }
    return undefined;
  }
}
