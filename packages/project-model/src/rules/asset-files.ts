import { META } from '../assets/walk';
import { attempt } from '../errors';
import type { FileSource } from '../files/source';
import type { Problem } from '../problem';
import type { ProjectInput } from './rule';

type Found = Problem<'missing_meta' | 'orphan_meta' | 'duplicate_uuid' | 'unreadable'> & { url: string };

/** Files and metas that do not pair up, or cannot be read. */
export function assetFiles({ project }: ProjectInput): Found[] {
  return project.assets.problems().flatMap((problem): Found | [] => {
    const { kind, message, linked } = problem;
    if (kind === 'symlink' || linked) return [];
    // Git keeps no empty folder, and Creator drops its meta.
    if (kind === 'orphan_meta' && isOfPlainFolder(project.files, problem.path)) return [];
    if (kind === 'duplicate_uuid') return { ...problem, kind };
    // Creator leaves metas with no uuid beside the images that it bakes, and fills them in when it next imports.
    if (kind === 'unreadable' || (kind === 'unreadable_meta' && !message.endsWith('has no uuid.')))
      return { ...problem, kind: 'unreadable' };
    return { ...problem, kind: kind === 'orphan_meta' ? kind : 'missing_meta', warning: true };
  });
}

function isOfPlainFolder(files: FileSource, path: string): boolean {
  const meta = String(attempt(() => files.text(path + META)));
  return /"importer"\s*:\s*"directory"/.test(meta) && !/"isBundle"\s*:\s*true/.test(meta);
}
