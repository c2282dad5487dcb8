import { randomUUID } from 'node:crypto';
import { type Change, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { parseMeta } from '@cocos-mcp/project-model/assets';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { SceneTree } from '@cocos-mcp/project-model/tree';
import { createdFolders } from '../../assets/content-steps';
import { requireFreePlace } from '../../assets/entries';
import { lookAtPlace } from '../../assets/look';
import { openDocument } from '../../lookup/documents';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import { SpecApplier } from '../../scene/apply-spec';
import { SceneEdit } from '../../scene/scene-edit';
import { newPrefabElements, newSceneElements, sceneTemplate } from '../../scene/templates/documents';
import { Verifier } from '../../scene/verify';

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

export const createDocument: Handler<'scene_control.create'> = async (input, context) => {
  const { project, host } = context;
  const url = input.document;
  const path = project.assets.pathOf(url);
  if (project.files.info(path))
    throw new Refusal('ALREADY_EXISTS', `${url} already exists.`, 'Edit it, or choose another url.');
  const folders = requireFreePlace(project, url);
  const seen = lookAtPlace(project, url);
  // A meta that outlived its file is taken up again, unless another asset has its uuid.
  const orphan = project.files.bytes(`${path}.meta`);
  const kept = orphan && parseMeta(orphan.toString(), url).uuid;
  const uuid = kept && !project.assets.byUuid(kept) ? kept : randomUUID();
  const document = newDocument(project, url, uuid, input.template ?? '2d');
  const created = (tree: SceneTree): Change[] => [
    { kind: 'created', asset: url, nodes: tree.nodes().length },
  ];
  const planned = project.documents.tree(document);
  return runWrite(context, input, [
    {
      url,
      seen,
      planned: () => [...folders.map((asset): Change => ({ kind: 'created', asset })), ...created(planned)],
      execute: () => host.assets.create(url, document.text, uuid, seen),
      async observe() {
        const tree = project.assets.byUrl(url) && (await openDocument(context, url)).tree;
        return {
          changes: [...createdFolders(context, folders), ...(tree ? created(tree) : [])],
          notApplied: tree ? new Verifier(project, undefined, planned, tree).notCreated() : created(planned),
          revisions: tree ? { [url]: revisionOf(tree) } : {},
        };
      },
    },
  ]);
};
