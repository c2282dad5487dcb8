import { once } from 'node:events';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { Parser } from 'tar';
import { type Files, inTemporaryFolder, readFiles, writeFiles } from './files';
import { outputOf } from './repository';

/** A zip stores local time, so a local date gives the same bytes in every zone. */
const FIXED_TIME = new Date(2000, 0, 1, 12);

export function zip(files: Files): Buffer {
  return Buffer.from(zipSync(Object.fromEntries(files), { level: 9, mtime: FIXED_TIME }));
}

/** The tarballs that npm makes of these packages, by file name. */
export function npmTarballs(packages: Files[]): Promise<Files> {
  return inTemporaryFolder(async (staging) => {
    for (const [index, files] of packages.entries()) writeFiles(join(staging, `package${index}`), files);
    const folders = packages.map((_files, index) => `./package${index}`);
    const names = await outputOf(staging, 'npm', 'pack', '--ignore-scripts', '--silent', ...folders);
    return readFiles(staging, names.split(/\r?\n/));
  });
}

/** The files in a zip, or those in an npm tarball's package folder. */
export async function unpack(name: string, bytes: Buffer): Promise<Files> {
  const files: Files = new Map();
  if (name.endsWith('.zip')) {
    for (const [path, content] of Object.entries(unzipSync(bytes))) files.set(path, Buffer.from(content));
    return files;
  }
  const parser = new Parser({
    strict: true,
    onReadEntry(entry): void {
      const chunks: Buffer[] = [];
      entry.on('data', (chunk) => chunks.push(chunk));
      entry.on('end', () => files.set(entry.path.replace(/^package\//, ''), Buffer.concat(chunks)));
    },
  });
  const ended = once(parser, 'end');
  parser.end(bytes);
  await ended;
  return files;
}
