import { attempt, ModelError } from '../errors';
import { jsonAt } from '../json';
import { builtinEffect, readEffect } from '../kinds/effect-info';
import type { Problem } from '../problem';
import type { FileInput } from './rule';

/** A material with no effect, or with a technique that its effect lacks, has no passes to draw with. */
export function materials({ project, elements, byType, assetOf }: FileInput): Problem<'broken_asset'>[] {
  const [material] = elements;
  if (!material || byType.get('cc.Material')?.[0] !== 0) return [];
  const uuid = jsonAt(material, '_effectAsset', '__uuid__');
  if (!uuid) return [{ kind: 'broken_asset', message: 'The material has no effect.', cure: 'Give it one.' }];
  const [effect, index] = [assetOf(String(uuid)), Number(material._techIdx ?? 0)];
  if (!effect || index === 0) return [];
  const { path, url } = effect;
  const info =
    path === undefined
      ? builtinEffect(url)
      : attempt(() => readEffect(project.files.text(path, url) ?? '', url));
  if (!info || info instanceof ModelError || index < info.techniques.length) return [];
  return [
    { kind: 'broken_asset', message: `${url} has no technique ${index}.`, cure: 'Choose another technique.' },
  ];
}
