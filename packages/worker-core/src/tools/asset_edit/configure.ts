import { LIMITS, Refusal, toErrorBody } from '@cocos-mcp/contract';
import type { JsonObject, Project } from '@cocos-mcp/project-model';
import { extensionOf, folder } from '@cocos-mcp/project-model/kinds';
import { requireSeparateBundles } from '../../assets/bundles';
import { configureStep, sharedValues, type Target, type Wanted } from '../../assets/configure-steps';
import { contentsOf, type Entry, importedAsset, locate, ownEntry } from '../../assets/entries';
import { formatOf } from '../../assets/formats';
import { lookAtMetas } from '../../assets/look';
import { listText, urlsOf } from '../../lists';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';

export const configureAsset: Handler<'asset_edit.configure'> = async (input, context) => {
  const { project } = context;
  if (input.values === undefined && input.like === undefined)
    throw new Refusal('INVALID_ARGUMENT', 'Give values, like, or both.');
  const wanted: Wanted = {
    values: (input.values ?? {}) as JsonObject,
    like: input.like === undefined ? undefined : importedAsset(project, locate(project, input.like)),
  };
  const urls = [...new Set([input.asset].flat().map((reference) => locate(project, reference).url))];
  const groups = urls.map((url) => ({ url, files: filesMeant(project, fileOf(project, url), wanted) }));
  const all = [...new Set(groups.flatMap(({ url, files }) => (files ? urlsOf(files) : url)))];
  if (all.length > LIMITS.operations)
    throw new Refusal('LIMIT_EXCEEDED', `One call configures at most ${LIMITS.operations} assets.`);
  const seen = lookAtMetas(
    project,
    all.map((url) => fileOf(project, url)),
  );
  const steps = new Map<string, WriteStep>();
  const plan = async (url: string): Promise<void> => {
    const entry = fileOf(project, url);
    const target: Target = { ...locate(project, url), entry, seen: seen(entry) };
    if (!steps.has(url)) steps.set(url, await configureStep(context, target, wanted));
  };
  const warnings: string[] = [];
  for (const { url, files } of groups) {
    if (files) warnings.push(...(await planFolder(url, files, plan)));
    else await plan(url);
  }
  requireSeparateBundles(project, all, { ...sharedValues(wanted.like), ...wanted.values });
  const search = all.length > 1 || groups[0]?.files ? { warnings } : undefined;
  return runWrite(context, { ...input, search }, [...steps.values()]);
};

function fileOf(project: Project, url: string): Entry {
  return ownEntry(project, locate(project, url).entry?.url ?? url);
}

/** A folder stands for the files in it, unless the values are a folder's own. */
function filesMeant(project: Project, entry: Entry, { values, like }: Wanted): Entry[] | undefined {
  const isOwn = like
    ? like.importer === folder.importer
    : Object.keys(values).length === 0 || Object.keys(values).some((name) => name in (folder.settings ?? {}));
  if (!entry.isFolder || isOwn) return undefined;
  return contentsOf(project, entry).filter(
    ({ isFolder, asset, url }) =>
      !isFolder &&
      (!like || (asset ? asset.importer === like.importer : extensionOf(url) === extensionOf(like.url))),
  );
}

/** Plans each file that takes the values, and names the others of their kind. */
async function planFolder(
  url: string,
  files: Entry[],
  plan: (url: string) => Promise<void>,
): Promise<string[]> {
  const passed = new Map<string, string>();
  const taken = new Set<string>();
  // Materials and clips are only read if no importer takes the values, so a broken one is not in the way of images.
  for (const inContent of [false, true]) {
    for (const file of taken.size > 0
      ? []
      : files.filter((one) => !!formatOf(one.url, one.asset) === inContent)) {
      try {
        await plan(file.url);
        taken.add(extensionOf(file.url));
      } catch (error) {
        const { code, message } = toErrorBody(error);
        if (code !== 'UNKNOWN_PROPERTY' && file.asset) throw new Refusal(code, `${file.url}: ${message}`);
        passed.set(file.url, message);
      }
    }
  }
  if (taken.size > 0)
    return [...passed].flatMap(([one, why]) =>
      taken.has(extensionOf(one)) ? `Left alone: ${one}. ${why}` : [],
    );
  const reasons = [...new Map([...passed].map(([one, why]) => [extensionOf(one), why])).values()];
  throw new Refusal(
    'UNKNOWN_PROPERTY',
    `Neither ${url} nor a file in it takes these values. ${listText(reasons, 3)}`.trim(),
    `A folder itself takes: ${Object.keys(folder.settings ?? {}).join(', ')}.`,
  );
}
