// Load paths and names that are data: in a table, or in a saved property of a script.
import { attempt } from '../errors';
import type { Parser } from '../files/source';
import { isScene } from '../kinds/document';
import type { Asset, SavedText } from '../kinds/kind';
import { kindOf, kindOfFile } from '../kinds/registry';
import { append } from '../maps';
import { type Name, namesOf } from './load-names';
import type { ProjectParts, ReferenceGraph } from './reference-graph';

export interface SavedLoad {
  file: string;
  text: string;
  asset: Asset;
}

const TEXTS: Parser<SavedText[]> = {
  budget: 64 * 1024 * 1024,
  // A slice of a string keeps all of it in memory.
  parse: ({ text }, url) => structuredClone(kindOfFile(url).savedTexts?.(text, url) ?? []),
  weigh: (texts) => 96 * (4 + texts.length),
};

/** A file that cannot be read is one of the reference graph's blind spots. */
function savedTexts({ files }: ProjectParts, file: Asset): SavedText[] {
  const texts = kindOf(file).savedTexts && attempt(() => files.parsed(file.path ?? '', TEXTS, file.url));
  return Array.isArray(texts) ? texts : [];
}

/** The files that have this value. Only the game knows what it means. */
export function filesWithText(project: ProjectParts, wanted: string): Asset[] {
  return project.assets.all().filter((file) => savedTexts(project, file).some(({ text }) => text === wanted));
}

/** The values that name one of these assets. A click that names a scene is in the reference graph. */
export function savedLoads(
  project: ProjectParts & { references: ReferenceGraph },
  assets: readonly Asset[],
): SavedLoad[] {
  const named = new Map<string, { asset: Asset; counts: Name[1] }[]>();
  for (const asset of assets)
    for (const [text, counts] of namesOf(project, asset)) append(named, text, { asset, counts });
  if (named.size === 0) return [];
  return [...project.assets.all(), ...project.assets.linked()].flatMap((file) => {
    if (!kindOf(file).savedTexts) return [];
    const loadsBy = ({ text, property }: SavedText): SavedLoad[] =>
      named
        .get(text)
        ?.filter(
          ({ asset, counts }) => asset.url !== file.url && counts({ text, callee: property, isSaved: true }),
        )
        .map(({ asset }) => ({ file: file.url, text, asset })) ?? [];
    const { clickData } = project.references.dependencies(file);
    return [
      ...savedTexts(project, file).flatMap(loadsBy),
      ...clickData.flatMap((text) => loadsBy({ text })).filter(({ asset }) => !isScene(asset)),
    ];
  });
}
