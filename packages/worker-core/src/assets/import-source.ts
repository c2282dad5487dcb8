import { statSync } from 'node:fs';
import { basename, isAbsolute, join, sep, win32 } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import { foldName, type Project, realPathOf } from '@cocos-mcp/project-model';
import { isBufferOf, isGameFormat } from './game-formats';
import { readBytes } from './text-files';

function isModelBuffer(path: string, size: number): boolean {
  const model = /\.bin$/i.test(path) ? realPathOf(path.replace(/bin$/i, 'gltf')) : undefined;
  return (
    model !== undefined && isBufferOf(readBytes({ path: model, url: 'Its model' }), basename(path), size)
  );
}

/**
 * The content of a file in the project folder. What enters `assets/` can be read and can ship in the game, so
 * from elsewhere only a game format is taken, and nothing hidden.
 */
export async function sourceBytes({ root }: Project, source: string): Promise<Buffer> {
  const names = source.replace(/^db:\/\/(?=assets\/)|^\.[/\\]/, '').split(/[/\\]/);
  const outside = (
    reason: string,
    next: string = 'Give a path from the project folder, such as art/logo.png, or pass base64.',
  ): Refusal => new Refusal('PATH_OUTSIDE_PROJECT', `The source ${JSON.stringify(source)} ${reason}.`, next);
  if (isAbsolute(source) || win32.isAbsolute(source) || names.some((name) => /^\.|:|\0/.test(name))) {
    throw outside('is absolute, hidden or has ".." in it');
  }
  const real = realPathOf(join(root, ...names));
  if (real === undefined) throw new Refusal('ASSET_NOT_FOUND', `The project has no file ${source}.`);
  if (foldName(real) !== foldName(join(realPathOf(root) ?? root, ...names)))
    throw outside('goes through a symbolic link');
  if (!statSync(real).isFile())
    throw new Refusal('INVALID_ARGUMENT', `${source} is not a file.`, 'Import files one by one.');
  const bytes = readBytes({ path: real, url: source });
  const isAsset = real.startsWith(`${realPathOf(join(root, 'assets'))}${sep}`);
  if (isAsset || (await isGameFormat(bytes)) || isModelBuffer(real, bytes.length)) return bytes;
  throw outside(
    'is outside assets/, and its content is no image, sound, font, model or other game format',
    'Ask the person to put it under assets/, or pass its content as base64.',
  );
}
