import { type Change, Refusal } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { isDocumentAsset } from '@cocos-mcp/project-model/kinds';
import { applyOverrides, type Override, unseenContent } from '@cocos-mcp/project-model/prefabs';
import { openDocument } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import { subjectOf } from '../../manifest/changes';
import { describeOverride } from '../../manifest/overrides';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import { chooseOverrides, instanceOf } from '../../prefabs/choose-overrides';
import { requireNoNewRivals } from '../../prefabs/rivals';
import { DocumentStep } from '../../scene/document-step';

export const applyToPrefab: Handler<'prefab_edit.apply'> = async (input, context) => {
  const { project } = context;
  const opened = await openDocument(context, input.document);
  const { tree } = opened;
  const node = findNode(tree, input.node);
  const instance = instanceOf(node);
  const asset = project.assets.byUuid(instance.prefabUuid);
  if (!asset) throw unseenContent(instance);
  if (!isDocumentAsset(asset) || asset.origin !== 'project') {
    throw new Refusal(
      'PREFAB_RULE',
      `${instance.root.path} is an instance of ${asset.url}, which cannot be written.`,
      'Put the instance under a plain node, and make that a prefab with prefab_edit create.',
    );
  }
  const prefab = await openDocument(context, asset);
  if (revisionOf(prefab.tree) !== revisionOf(project.documents.saved(asset))) {
    throw new Refusal(
      'DOCUMENT_DIRTY',
      `${asset.url} differs in Creator from its file.`,
      'Ask the person to save or reload it.',
    );
  }
  const chosen = chooseOverrides(project, tree, node, input.overrides);
  const live = chosen.filter(({ state }) => state === 'live');
  const applied = applyOverrides(tree, instance, live, project.documents.prefabs);
  requireNoNewRivals(project, prefab.tree, project.documents.tree(applied.prefab));
  const planned = project.withDocuments([applied.prefab, applied.document]);
  const untouched = applied.prefab === project.documents.read(asset);
  const after = `${live.length - applied.kept.length} override(s) are now part of ${asset.url}.`;
  const summary: Change[] = [{ kind: 'written', ...subjectOf(project, instance.root), after }];
  const step = new DocumentStep(context, opened, applied.document, { summary, planned });
  const warn = (override: Override, why: string): void => {
    const { node: path, component, property } = describeOverride(project, tree, override);
    step.warnings.push(
      `${path} ${[component, property].filter(Boolean).join('.')} stays an override: ${why}.`,
    );
  };
  for (const override of applied.kept) warn(override, 'it refers to something that the prefab does not have');
  for (const override of chosen) {
    if (override.state === 'stale') warn(override, 'it is stale');
    if (override.state === 'unseen') warn(override, 'it is inside a model that has not been imported');
  }
  // The prefab comes first: should the second step fail, nothing is lost.
  return runWrite(context, input, [
    new DocumentStep(context, prefab, untouched ? prefab.tree.document : applied.prefab, { planned }),
    step,
  ]);
};
