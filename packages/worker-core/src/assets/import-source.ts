import { basename, isAbsolute, join, sep, win32 } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { foldName } from '@cocos-mcp/project-model/assets';
import { isBufferOf, isGameFormat } from '@cocos-mcp/project-model/kinds';

function isModelBuffer(files: Project['files'], path: string, size: number): boolean {
  const model = /\.bin$/i.test(path) ? files.realPath(path.replace(/bin$/i, 'gltf')) : undefined;
  return model !== undefined && isBufferOf(files.requireBytes(model, 'Its model'), basename(path), size);
}

/**
 * The content of a file in the project folder. What enters `assets/` can be read and can ship in the game, so
 * from elsewhere only a game format is taken, and nothing hidden.
 */
export async function sourceBytes({ root, files }: Project, source: string): Promise<Buffer> {
  const names = source.replace(/^db:\/\/(?=assets\/)|^\.[/\\]/, '').split(/[/\\]/);
  const outside = (
    reason: string,
    next: string = 'Give a path from the project folder, such as art/logo.png, or pass base64.',
  ): Refusal => new Refusal('PATH_OUTSIDE_PROJECT', `The source ${JSON.stringify(source)} ${reason}.`, next);
  if (isAbsolute(source) || win32.isAbsolute(source) || names.some((name) => /^\.|:|\0/.test(name))) {
    throw outside('is absolute, hidden or has ".." in it');
  }
  const real = files.realPath(join(root, ...names));
  if (real === undefined) throw new Refusal('ASSET_NOT_FOUND', `The project has no file ${source}.`);
  if (foldName(real) !== foldName(join(files.realPath(root) ?? root, ...names)))
    throw outside('goes through a symbolic link');
  if (files.info(real)?.isFolder !== false)
    throw new Refusal('INVALID_ARGUMENT', `${source} is not a file.`, 'Import files one by one.');
  const bytes = files.requireBytes(real, source);
  const isAsset = real.startsWith(`${files.realPath(join(root, 'assets'))}${sep}`);
  if (isAsset || (await isGameFormat(bytes)) || isModelBuffer(files, real, bytes.length)) return bytes;
  throw outside(
    'is outside assets/, and its content is no image, sound, font, model or other game format',
    'Ask the person to put it under assets/, or pass its content as base64.',
  );
}
