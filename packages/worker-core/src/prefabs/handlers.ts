import { type Change, Refusal } from '@cocos-mcp/contract';
import {
  applyOverrides,
  diffTrees,
  isDocumentAsset,
  type Override,
  type Project,
  revertOverrides,
  revisionOf,
  type SceneTree,
  unseenContent,
} from '@cocos-mcp/project-model';
import type { Handler, Handlers } from '../context';
import { runWrite } from '../pipeline/run-write';
import { subjectOf } from '../scene/describe-changes';
import { DocumentStep } from '../scene/document-step';
import { findNode } from '../scene/locate';
import { componentLabel } from '../scene/names';
import { openDocument } from '../scene/open-document';
import { describeOverride } from './describe-overrides';
import { impact } from './impact';
import { createPrefab, unlinkPrefab } from './linking';
import { chooseOverrides, instanceOf, listOverrides } from './list-overrides';

/** Taking only one of "removed the Sprite" and "added a Label" would leave a node with both. */
function requireNoNewRivals({ classes }: Project, before: SceneTree, after: SceneTree): void {
  for (const change of diffTrees(before, after)) {
    if (change.kind !== 'component_added') continue;
    const { component } = change;
    const base = classes.byId(component.type)?.disallowMultiple;
    const rival =
      base && component.node.components.find((other) => other !== component && classes.isA(other.type, base));
    if (!rival) continue;
    const [one, other] = [component, rival].map((each) => componentLabel(classes, each));
    throw new Refusal(
      'COMPONENT_CONFLICT',
      `${component.node.path} would have both a ${one} and a ${other}.`,
      'Choose the removed and the added component together.',
    );
  }
}

const applyToPrefab: Handler<'prefab_edit.apply'> = async (input, context) => {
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
  if (revisionOf(prefab.tree) !== revisionOf(project.documents.tree(project.documents.read(asset)))) {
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

const revertToPrefab: Handler<'prefab_edit.revert'> = async (input, context) => {
  const { project } = context;
  const opened = await openDocument(context, input.document);
  const { tree } = opened;
  const chosen = chooseOverrides(project, tree, findNode(tree, input.node), input.overrides);
  const after = revertOverrides(tree.document, chosen, project.documents.prefabs);
  requireNoNewRivals(project, tree, project.documents.tree(after));
  return runWrite(context, input, [new DocumentStep(context, opened, after)]);
};

export const prefabHandlers: Handlers = {
  'scene_query.overrides': listOverrides,
  'asset_query.impact': impact,
  'prefab_edit.create': createPrefab,
  'prefab_edit.apply': applyToPrefab,
  'prefab_edit.revert': revertToPrefab,
  'prefab_edit.unlink': unlinkPrefab,
};
