import { ASSETS_URL, isUnder } from '../assets/paths';
import type { CocosDocument } from '../documents/document';
import { attempt } from '../errors';
import { type Move, Rearranged } from '../files/rearranged';
import type { Asset } from '../kinds/kind';
import { isDocumentAsset, isScript, isTypeScript } from '../kinds/registry';
import { Project } from '../project/project';
import { type Counted, counted, FileCheck, type Located } from './check-files';
import { findPaths } from './find-paths';
import type { Silence } from './silence';

/** What a write would do to a project, as far as the rules could notice. */
export interface ProjectChange {
  /** Versions of documents that our own editor made. */
  documents?: (readonly [before: CocosDocument, after: CocosDocument])[];
  /** Nodes of those lose their names or places, which other files may go by. */
  movesNodes?: boolean;
  /** By path. */
  texts?: (readonly [path: string, text: string])[];
  moves?: Move[];
  /** The assets that change or go. They and their users are checked. `db://assets` stands for all. */
  urls?: string[];
}

/** No rule looks inside these for the sake of their users. */
const OPAQUE = /^cc\.(Material|PhysicsMaterial|JsonAsset|TextAsset|ImageAsset|AudioClip)$/;

/** The problems that the project would have after a change, and does not have now. */
export function newProblems(project: Project, change: ProjectChange, silence: Silence): Counted[] {
  const { documents = [], texts = [], moves = [] } = change;
  const moved = moves.length > 0 ? new Project(new Rearranged(project.files, moves)) : project;
  const after = (texts.length > 0 ? moved.withFiles(texts) : moved).withDocuments(
    documents.map(([, next]) => next),
  );
  const before = project.withDocuments(documents.map(([last]) => last));
  const [now, then] = [new FileCheck(before), new FileCheck(after)];
  const edited = new Set(documents.map(([{ url }]) => url));
  const found = [
    ...documents.flatMap(([last, next]) => added(then.problemsInTree(next), () => now.problemsInTree(last))),
    ...affected(project, after, change).flatMap((asset) => {
      const earlier = (): Located[] => {
        const former = before.assets.byUuid(asset.uuid);
        return former ? now.problemsIn(former) : [];
      };
      return edited.has(asset.url) ? [] : added(then.problemsIn(asset), earlier);
    }),
    ...(change.movesNodes ? added(lostPaths(then), () => lostPaths(now)) : []),
  ];
  const isMadeUpFor = ({ unlessInstanced, url }: Located): boolean =>
    Boolean(unlessInstanced) && then.users.has(url);
  return counted(silence.filter(found.filter((problem) => !isMadeUpFor(problem))));
}

/** The earlier version is checked only if the later has a problem. */
function added(later: Located[], earlier: () => Located[]): Located[] {
  // Lines shift, and a message may hold a path that a rename changes.
  const keyOf = ({ kind, object, field, group, message }: Located): string =>
    JSON.stringify([kind, object?.key, field, group ?? message]);
  const known = new Set(later.length > 0 ? earlier().map(keyOf) : []);
  return later.filter((problem) => !known.has(keyOf(problem)));
}

function lostPaths({ project, scripts }: FileCheck): Located[] {
  return project.scripts.urls().flatMap((url) => {
    const finds = isTypeScript(url) && isUnder(url, ASSETS_URL) && !project.scripts.isLinked(url);
    const text = finds && attempt(() => project.scripts.text(url));
    const code =
      typeof text === 'string' && /(?<![\w.])find\(|cc\.find\(/.test(text) && project.scripts.code(url);
    return code ? findPaths({ project, scripts, url, code }).map((problem) => ({ ...problem, url })) : [];
  });
}

/** The changed assets and their users, and theirs in turn where a fault passes on: through scripts and prefabs. */
function affected(before: Project, after: Project, { urls = [] }: ProjectChange): Asset[] {
  const isOwn = (asset: Asset | undefined): asset is Asset => asset?.origin === 'project';
  if (urls.includes(ASSETS_URL)) return after.assets.all().filter(isOwn);
  const [named, reached] = [new Set(urls), new Set(urls)];
  for (const url of reached) {
    const asset = before.assets.byUrl(url);
    const passesOn =
      asset && (isScript(url) || isDocumentAsset(asset) || (named.has(url) && !OPAQUE.test(asset.type)));
    for (const user of passesOn ? before.references.usersOf(asset) : []) reached.add(user.url);
  }
  return [...reached]
    .map((url) => after.assets.byUrl(url) ?? after.assets.byUuid(before.assets.byUrl(url)?.uuid ?? ''))
    .filter(isOwn);
}
