import { randomUUID } from 'node:crypto';
import { type ActionInput, type Change, Refusal, type Reply } from '@cocos-mcp/contract';
import { CocosDocument, type Project, revisionOf, type SceneTree } from '@cocos-mcp/project-model';
import { lookAtPlace } from '../assets/look';
import type { ActionContext, Handlers } from '../context';
import { runWrite } from '../pipeline/run-write';
import type { WriteOptions } from '../pipeline/write-step';
import { SpecApplier } from './apply-spec';
import { DocumentStep } from './document-step';
import { findNode } from './locate';
import { openDocument } from './open-document';
import { runOps } from './run-ops';
import { SceneEdit } from './scene-edit';
import { newPrefabElements, newSceneElements, sceneTemplate } from './templates/documents';
import { Verifier } from './verify';

async function editDocument(
  context: ActionContext,
  input: WriteOptions & { document: string },
  plan: (edit: SceneEdit) => void,
): Promise<Reply> {
  const opened = await openDocument(context, input.document);
  const edit = new SceneEdit(context.project, opened.tree.document);
  plan(edit);
  return runWrite(context, input, [new DocumentStep(context, opened, edit)]);
}

function applySpec(edit: SceneEdit, { parent, node, spec, prune }: ActionInput<'scene_edit.apply'>): void {
  const { tree } = edit;
  const applier = new SpecApplier(edit, prune);
  const name = spec.name ?? spec.template ?? spec.prefab ?? spec.type;
  const isOfRoot = name === undefined || (!tree.root.isScene && spec.name === tree.root.name);
  if (parent !== undefined && node !== undefined)
    throw new Refusal('INVALID_ARGUMENT', 'Give parent or node, not both.');
  if (node !== undefined) applier.applyTo(findNode(tree, node), spec);
  else if (parent !== undefined) applier.applyUnder(findNode(tree, parent), spec);
  // What `get` gave says which node it describes.
  else if (typeof spec.id === 'string' && tree.byId(spec.id)) applier.applyTo(findNode(tree, spec.id), spec);
  else if (isOfRoot) applier.applyTo(tree.root, spec);
  else applier.applyUnder(tree.root, spec);
}

function newDocument(project: Project, url: string, uuid: string, template: '2d' | '3d'): CocosDocument {
  const [, name, kind] = /([^/]+)\.(scene|prefab)$/.exec(url) ?? [];
  if (!name) throw new Refusal('INVALID_ARGUMENT', `${url} should end in .scene or .prefab.`);
  const elements = kind === 'scene' ? newSceneElements(name, uuid) : newPrefabElements(name);
  const edit = new SceneEdit(project, new CocosDocument(url, JSON.stringify(elements, null, 2)));
  const applier = new SpecApplier(edit);
  if (kind === 'scene')
    applier.applyTo(edit.tree.root, {
      children: sceneTemplate(template, project.settings.designResolution()),
    });
  else if (template === '2d')
    applier.applyTo(edit.tree.root, { layer: 'UI_2D', components: { 'cc.UITransform': {} } });
  return edit.editor.finish();
}

async function createDocument(
  input: ActionInput<'scene_control.create'>,
  context: ActionContext,
): Promise<Reply> {
  const { project, host } = context;
  const url = input.document;
  const path = project.assets.pathOf(url);
  if (project.files.info(path))
    throw new Refusal('ALREADY_EXISTS', `${url} already exists.`, 'Edit it, or choose another url.');
  const [uuid, seen] = [randomUUID(), lookAtPlace(project, url)];
  const document = newDocument(project, url, uuid, input.template ?? '2d');
  const created = (tree: SceneTree): Change[] => [
    { kind: 'created', asset: url, nodes: tree.nodes().length },
  ];
  const planned = project.documents.tree(document);
  return runWrite(context, input, [
    {
      url,
      seen,
      planned: () => created(planned),
      execute: () => host.assets.create(url, document.text, uuid, seen).then(() => undefined),
      async observe() {
        const tree = project.assets.byUrl(url) && (await openDocument(context, url)).tree;
        return {
          changes: tree ? created(tree) : [],
          notApplied: tree ? new Verifier(project, undefined, planned, tree).notCreated() : created(planned),
          revisions: tree ? { [url]: revisionOf(tree) } : {},
        };
      },
    },
  ]);
}

export const sceneEditHandlers: Handlers = {
  'scene_edit.apply': (input, context) => editDocument(context, input, (edit) => applySpec(edit, input)),
  'scene_edit.batch': (input, context) => editDocument(context, input, (edit) => runOps(edit, input.ops)),
  'scene_control.create': createDocument,
};
