import { attempt, ModelError } from '../errors';
import { whyNoContent } from '../files/text';
import { kindOf } from '../kinds/registry';
import type { Problem } from '../problem';
import { inspectionOf } from '../project/import-asset';
import type { AssetInput } from './rule';

type Found = Problem<'broken_asset'>;

const END_BYTES = 64;

/** A file that is not what its name says, or that has lost a part. Each kind knows its own faults. */
export function brokenAssets({ project, asset }: AssetInput): Found[] {
  const kind = kindOf(asset);
  if (!kind.signature && !kind.faults) return [];
  const faults = attempt(() => {
    const { path = '', url } = asset;
    const [head, tail] = (kind.signature && project.files.ends(path, END_BYTES, url)) ?? [];
    const lack = head && (head.length === 0 || head.includes('git-lfs')) && whyNoContent(head.toString());
    if (lack)
      return [
        { message: `It ${lack}.`, cure: head.length === 0 ? undefined : 'Fetch it with "git lfs pull".' },
      ];
    if (head && kind.signature?.test(head.toString('latin1')) === false)
      return [{ message: `Its content is no ${asset.url.replace(/.*\./, '.')} file.` }];
    if (
      head &&
      tail &&
      kind.isCutShort?.(
        head,
        tail,
        () => project.files.requireBytes(path, url),
        project.files.info(path)?.size ?? 0,
      )
    )
      return [{ message: 'It is cut short.' }];
    return kind.faults?.(inspectionOf(project, asset)) ?? [];
  });
  const found = faults instanceof ModelError ? [{ message: faults.message }] : faults;
  return found.map((fault) => ({ kind: 'broken_asset', ...fault }));
}
