import { ModelError } from '@cocos-mcp/project-model';

const MEBI = 1024 * 1024;

/** What one picture may use. Together they bound its memory and its time. */
const LIMITS = {
  image: [64 * MEBI, '8192×8192 pixels for one image'],
  decoded: [512 * MEBI, '32 images of 4096×4096 pixels, or their area'],
  kept: [64 * MEBI, '8192×8192 pixels of images at the size that they are shown'],
  painted: [128 * MEBI, '32 layers of 2048×2048 painted pixels, or their area'],
  triangles: [2_000_000, '2,000,000 triangles in view'],
  tiles: [250_000, '250,000 tiles'],
  fonts: [64 * MEBI, "64 MiB of the project's fonts"],
  characters: [100_000, '100,000 characters of text'],
} as const;

/** Clients refuse larger images. */
export const MAX_PNG_BYTES = 3 * MEBI;

export function requireWithin(
  limit: keyof typeof LIMITS,
  amount: number,
  what: string = 'The picture',
): void {
  const [most, name] = LIMITS[limit];
  if (amount <= most) return;
  const smaller = limit === 'kept' || limit === 'painted' ? ', or a smaller size' : '';
  throw new ModelError(
    'LIMIT_EXCEEDED',
    `${what} is past the limit of ${name}.`,
    `Ask for one part of the document with root${smaller}.`,
  );
}
