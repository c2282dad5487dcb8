import type { Change } from '@cocos-mcp/contract';
import { importedMeta, metaText } from '@cocos-mcp/project-model/assets';
import { isScript, modelMaterial } from '@cocos-mcp/project-model/kinds';
import { bundlesAt } from '../../assets/bundles';
import { createdFolders } from '../../assets/content-steps';
import { entryAt, locate, permissionsFor, revisionsAt } from '../../assets/entries';
import { extractStep } from '../../assets/extract-material';
import { strays, transfer } from '../../assets/transfer';
import { urlsOf } from '../../lists';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';

export const copyAsset: Handler<'asset_edit.copy'> = async (input, context) => {
  const { project, host } = context;
  const { to } = input;
  const { asset } = locate(project, input.asset);
  if (asset?.importer === modelMaterial.importer)
    return runWrite(context, input, [await extractStep(context, asset, to)]);
  const { source, contents, folders } = transfer(project, input.asset, to);
  const created: Change = { kind: 'created', asset: to };
  const names = [
    ...contents.flatMap(({ url }) => project.classes.inScript(url).map(({ name }) => `class ${name}`)),
    ...bundlesAt(project, contents, to)
      .filter(({ taken }) => taken)
      .map(({ name }) => `bundle ${name}`),
  ];
  // A script's relative imports may lead nowhere from its new place.
  const scripts = contents
    .filter(({ url, isFolder }) => isScript(url) && !isFolder)
    .map(({ url }) => ({ url: to + url.slice(source.url.length), text: project.scripts.text(url) ?? '' }));
  const step: WriteStep = {
    url: to,
    seen: source.seen,
    permissions: permissionsFor(urlsOf(contents)),
    warnings: names.map(
      (name) => `The copy repeats the name of the ${name}; Creator needs one of them renamed.`,
    ),
    effect: {
      texts: scripts.flatMap(({ url, text }) => {
        const path = project.assets.pathOf(url);
        return [
          [path, text],
          [`${path}.meta`, metaText(importedMeta(url, Buffer.from(text)))],
        ] as const;
      }),
      urls: urlsOf(scripts),
      tells: ({ kind }) => kind === 'repeated_class',
    },
    planned: () => [...folders.map((asset) => ({ ...created, asset })), created],
    preflight: (policy) => host.assets.preflight('copy', source.url, policy),
    execute: (policy) => host.assets.copy(source.url, to, policy, source.seen),
    async observe() {
      const copy = entryAt(project, to);
      return {
        changes: [
          ...createdFolders(context, folders),
          ...(copy ? [{ ...created, id: copy.asset?.uuid }] : []),
        ],
        notApplied: strays(project, contents, to, false).map(({ url }) => ({
          kind: 'created',
          asset: to + url.slice(source.url.length),
          reason: 'it is not there with a uuid of its own',
        })),
        revisions: await revisionsAt(context, to),
      };
    },
  };
  return runWrite(context, input, [step]);
};
