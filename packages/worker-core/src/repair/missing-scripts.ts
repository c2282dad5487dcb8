import { posix } from 'node:path';
import type { MissingScript } from '@cocos-mcp/contract';
import { attempt, ModelError, type Project, uuidOfClassId } from '@cocos-mcp/project-model';
import { git } from '@cocos-mcp/project-model/files';
import { ClassTraces, mapObjects } from '@cocos-mcp/project-model/repair';
import { CLICK_EVENT } from '@cocos-mcp/project-model/tree';
import { shortList } from '../lists';
import type { SavedDocument } from './saved-files';

const MAX_DOCUMENTS = 5;

interface Traced {
  traces: ClassTraces;
  documents: Set<SavedDocument>;
}

/** By `__type__`: what the documents hold of each class that `wanted` picks. */
export function traceClasses(
  documents: SavedDocument[],
  wanted: (type: string) => unknown,
): Map<string, Traced> {
  const found = new Map<string, Traced>();
  for (const saved of documents) {
    const { document } = saved.source;
    const note = (type: unknown): ClassTraces | undefined => {
      if (typeof type !== 'string' || type === '' || !wanted(type)) return undefined;
      const traced = found.get(type) ?? { traces: new ClassTraces(), documents: new Set() };
      found.set(type, traced);
      traced.documents.add(saved);
      return traced.traces;
    };
    for (const element of document.elements) {
      mapObjects(element, (object) => {
        note(object.__type__)?.add(document, object);
        const traces = object.__type__ === CLICK_EVENT ? note(object._componentId) : undefined;
        if (traces && object.handler) traces.handlers.add(String(object.handler));
        if (traces) traces.isComponent = true;
        return object;
      });
    }
  }
  return found;
}

/** The url of the script whose meta last held this uuid. It is only a hint, so a long history is not searched to its end. */
function formerScriptUrl(root: string, uuid: string): string | undefined {
  const flags = '-1 -z --format= --name-only --relative --no-renames --no-textconv --no-show-signature'.split(
    ' ',
  );
  const names = attempt(() =>
    git(root, ['log', ...flags, `-S${uuid}`, '--', 'assets/*.[jt]s.meta'], { timeout: 2000 }),
  );
  const meta = names instanceof ModelError ? undefined : names.toString().split('\0')[0]?.trim();
  return meta ? `db://${meta.slice(0, -'.meta'.length)}` : undefined;
}

export function describeMissing(
  project: Project,
  type: string,
  { traces, documents }: Traced,
): MissingScript {
  const uuid = uuidOfClassId(type);
  const was =
    uuid &&
    (project.assets.byUuid(uuid)?.url ??
      project.assets.formerUrl(uuid) ??
      formerScriptUrl(project.root, uuid));
  traces.formerName = was ? posix.parse(was).name : uuid ? undefined : type;
  return {
    from: uuid ?? type,
    was,
    uses: traces.uses,
    documents:
      shortList(
        [...documents].map(({ asset }) => asset.url),
        MAX_DOCUMENTS,
      ) ?? [],
    fields: [...traces.fields.keys()],
    candidates: traces.candidates(project).map(({ info, score, lacks }) => ({
      class: info.name,
      script: info.script?.url ?? '',
      score,
      lacks: shortList(lacks),
    })),
  };
}
