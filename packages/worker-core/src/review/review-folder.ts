import type { Change } from '@cocos-mcp/contract';
import { ModelError, Project } from '@cocos-mcp/project-model';
import { layOut } from '@cocos-mcp/project-model/layout';
import type { SceneTree } from '@cocos-mcp/project-model/tree';
import { paintInSoftware } from '../pictures/in-software';
import { diffDocuments } from './document-diff';
import { NewContent } from './new-content';
import { revisionAt, shortHash } from './revisions';

export interface ReviewPicture {
  /** In base64. Absent when it could not be drawn. */
  png?: string;
  notes: string[];
}

export interface ReviewedDocument {
  asset: string;
  changes: Change[];
  unreadable?: string;
  pictures?: { before?: ReviewPicture; after?: ReviewPicture };
}

export interface Review {
  against: string;
  /** Absent for the files on disk. */
  to?: string;
  documents: ReviewedDocument[];
}

const PICTURE_SIZE = 960;

async function pictureOf(project: Project, tree?: SceneTree): Promise<ReviewPicture | undefined> {
  if (!tree) return undefined;
  try {
    const { width, height } = project.settings.designResolution();
    const layout = layOut(project, tree, [width, height]);
    const { png, notes } = await paintInSoftware(project, { tree, layout, size: PICTURE_SIZE });
    return { png, notes };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return { notes: [`Not drawn: ${error.message}`] };
  }
}

/** All that changed in a project's scenes and prefabs since a revision. It writes nothing, and checks nothing out. */
export async function reviewFolder(
  root: string,
  against: string,
  { to, pictures }: { to?: string; pictures?: boolean } = {},
): Promise<Review> {
  const project = new Project(root);
  const [earlier, later] = [
    revisionAt(project, against),
    to === undefined ? { project } : revisionAt(project, to),
  ];
  const documents: ReviewedDocument[] = [];
  for (const { url, before, after, changes, unreadable } of diffDocuments(earlier, later)) {
    const content = new NewContent(later.project, after);
    documents.push({
      asset: url,
      changes: changes.map((change) => content.filledIn(change)),
      unreadable,
      pictures: pictures
        ? { before: await pictureOf(earlier.project, before), after: await pictureOf(later.project, after) }
        : undefined,
    });
  }
  return { against: shortHash(earlier) as string, to: shortHash(later), documents };
}
